import { mkdirSync, readdirSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { ensurePrismaClient } from '@/lib/cli/build/prisma-client'
import { withLock } from '@/lib/cli/process-lock'
import { migrationsFolder, projectRoot } from '@/lib/cli/project-root'
import { schemaDifference } from './schema/difference'

/** The time, or just after the last migration if that came from a clock that runs ahead. */
function nextStamp(): number {
  const now = Number(new Date().toISOString().replace(/\D/g, '').slice(0, 14))
  return Math.max(now, ...readdirSync(migrationsFolder).map((entry) => (Number.parseInt(entry, 10) || 0) + 1))
}

async function writeMigration(name: string): Promise<void> {
  const sql = await schemaDifference(path.dirname(migrationsFolder))
  if (sql === null) {
    console.log('The migrations already match the schema.')
  } else {
    const folder = path.join(migrationsFolder, `${nextStamp()}_${name}`)
    mkdirSync(folder)
    writeFileSync(path.join(folder, 'migration.sql'), sql)
    console.log(`Wrote ${path.relative(projectRoot, folder)}. Read it before you commit it.`)
  }
  await ensurePrismaClient()
}

const name = process.argv[2] ?? ''
if (/^[a-z][a-z0-9_-]*$/.test(name)) {
  await withLock(path.join(projectRoot, 'dist', 'migration.lock'), () => writeMigration(name.replaceAll('-', '_')))
} else {
  console.error('Name the migration in lower-case letters, digits and dashes: npm run db:migration -- add-comments')
  process.exitCode = 1
}
