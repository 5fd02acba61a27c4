import { randomUUID } from 'node:crypto'
import { readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { gunzipSync, gzipSync } from 'node:zlib'
import { expect, inject, onTestFinished, test } from 'vitest'
import { migrationsFolder } from '@/lib/cli/project-root'
import { hashToken } from '@/lib/server/accounts/link-token'
import { accountOf, whoHas } from '@/lib/server/accounts/testing/accounts'
import { restoreBackup } from '@/lib/server/backup/restore-backup'
import { contentsOf } from '@/lib/server/backup/testing/contents'
import { ensureDatabase } from '@/lib/server/core/database/administration'
import { openDatabase } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'
import { joinWithNewAccount } from '@/lib/server/members/join'
import { filesOf } from './testing/release'

async function restore(change = (text: string) => text) {
  const file = path.join(environment().dataDir, 'old.backup')
  writeFileSync(file, gzipSync(change(gunzipSync(readFileSync(filesOf('0.1.0').backup)).toString())))
  const databaseUrl = await ensureDatabase(inject('cluster').url, `release_${randomUUID().slice(0, 8)}`)
  await restoreBackup({ databaseUrl, migrationsFolder, file })
  const db = openDatabase(databaseUrl)
  onTestFinished(() => db.$disconnect())
  return { db, databaseUrl }
}

test('a session and an invitation from 0.1.0 still work', async () => {
  const { db } = await restore()
  const expiresAt = new Date(Date.now() + 60_000)
  await db.session.updateMany({ data: { expiresAt } })
  const cookie = 'lQx0oUSa7AT8KxRByGa30IO1snnq5UtM.N51Jsp00T4ECh2z3XdaZfj2s%2FLVwEcTL62PVl%2BxXnPA%3D'
  expect(await whoHas(db, `groundplan-b7db76b7.session_token=${cookie}`)).toMatchObject({ name: 'Owner' })
  await db.invitation.updateMany({ data: { expiresAt, tokenHash: hashToken('old') } })
  await joinWithNewAccount.perform({ db, caller: null }, { ...accountOf('Teammate'), token: 'old' })
  expect(await db.membership.count({ where: { user: { email: 'teammate@example.test' } } })).toBe(1)
})

test.for(['Owner', '\u041ewner'])('a member whom 0.1.0 let be called %s is told from the owner', async (name) => {
  const { db, databaseUrl } = await restore((text) => text.replace(/\bMember\b/g, name))
  const users = await db.user.findMany({ orderBy: { createdAt: 'asc' } })
  const [owner, , member] = users
  const apart = [`Owner (${owner.email})`, `${name} (${member.email})`]
  expect(users.map((user) => user.name)).toEqual([apart[0], 'Admin', apart[1], 'Viewer', 'Outsider'])

  // Any text in any table that is the bare name, in JSON at whatever depth.
  const { tables } = await contentsOf(databaseUrl)
  const bare = Object.entries(tables).flatMap(([table, rows]) =>
    [...JSON.stringify(rows).matchAll(/(\w+)\\*":\\*"[O\u041e]wner\\*"/g)].map(([, field]) => `${table}.${field}`),
  )
  // These few hold a name with no id beside it, or a commit's author, so nothing says who was meant.
  expect(bare.filter((field) => !/\.(by|flaggedBy|author)$/.test(field))).toEqual([])
  expect(JSON.stringify(tables.Plan)).toContain(apart[1])
  const actors = await db.auditEvent.findMany({ where: { actorId: member.id }, distinct: 'actorName' })
  expect(actors.map(({ actorName }) => actorName)).toEqual([apart[1], `Agent (${name}’s token) (${member.email})`])
  await expect(db.auditEvent.updateMany({ data: { summary: '' } })).rejects.toThrow('cannot be changed')
})
