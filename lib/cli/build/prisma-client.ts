import { execFile } from 'node:child_process'
import path from 'node:path'
import { promisify } from 'node:util'
import { projectRoot } from '@/lib/cli/project-root'

export async function generatePrismaClient(): Promise<void> {
  const prisma = path.join(projectRoot, 'node_modules/prisma/build/index.js')
  await promisify(execFile)(process.execPath, [prisma, 'generate'], {
    cwd: projectRoot,
    // Prisma downloads its schema engine unless it is pointed at one, though generating never runs it.
    env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
  })
}
