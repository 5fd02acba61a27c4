import { execFile } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import path from 'node:path'
import { promisify } from 'node:util'
import { readIfPresent } from '@/lib/cli/files'
import { withLock } from '@/lib/cli/process-lock'
import { projectRoot } from '@/lib/cli/project-root'
import { fingerprint } from './fingerprint'

const SOURCES = ['prisma/schema.prisma', 'prisma/models', 'node_modules/prisma/package.json']

/** Generates the Prisma client, unless the one that is there came from this schema. */
export function ensurePrismaClient(): Promise<void> {
  return withLock(path.join(projectRoot, 'dist/generate.lock'), async () => {
    const stamp = path.join(projectRoot, 'lib/server/core/database/generated/fingerprint')
    const wanted = fingerprint(projectRoot, SOURCES)
    if (readIfPresent(stamp) === wanted) return
    await promisify(execFile)(process.execPath, ['node_modules/prisma/build/index.js', 'generate'], {
      cwd: projectRoot,
      // Prisma downloads its schema engine unless it is pointed at one, though generating never runs it.
      env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
    })
    writeFileSync(stamp, wanted)
  })
}
