import { expect } from 'vitest'
import { outcomeOf } from '@/lib/server/accounts/testing/accounts'
import type { Database } from '@/lib/server/core/database/client'
import { test } from '@/lib/server/testing/database'
import { makeTeam } from '@/lib/server/testing/team'
import { exportAuditLog, listAuditLog, listAuditLogChoices } from './read-audit-log'
import { recordAuditEvent } from './record-event'

const PLAN = { id: 'deleted-plan', key: '2026-01-02-001', revision: 1 }

async function smallLog(db: Database) {
  const team = await makeTeam(db)
  const workspaceId = team.workspace.id
  const details = { justification: { reason: 'Only 100% "new" ground' } }
  const by = ({ id, name }: { id: string; name: string }) => ({ workspaceId, actorId: id, actorName: name })
  const onPlan = { planId: PLAN.id, planKey: PLAN.key, revision: PLAN.revision }
  await db.auditEvent.createMany({
    data: [
      { ...by(team.owner), type: 'member.removed', summary: 'first', at: '2026-01-01T23:30:00Z' },
      { ...by(team.member), ...onPlan, type: 'gate.skipped', summary: 'second', details, at: '2026-01-02T23:59:59Z' },
      { workspaceId, actorName: 'Groundplan', type: 'gate.passed', summary: '=third', at: '2026-01-03T00:00:00Z' },
      { ...by(team.outsider), workspaceId: team.otherWorkspace.id, type: 'repository.added', summary: 'elsewhere' },
    ],
  })
  return { team, call: { db, caller: team.viewer }, workspace: team.workspace.slug }
}

async function longLog(db: Database, length: number) {
  const { viewer, workspace } = await makeTeam(db)
  const summaries = Array.from({ length }, (_, n) => `entry ${n}`)
  await recordAuditEvent(
    db,
    ...summaries.map((summary) => ({ workspaceId: workspace.id, actor: null, type: 'a.b', summary })),
  )
  return { call: { db, caller: viewer }, workspace: workspace.slug, newestFirst: summaries.reverse() }
}

test('each filter narrows the workspace’s own log', async ({ db }) => {
  const { team, call, workspace } = await smallLog(db)
  const cases: [object, string[]][] = [
    [{}, ['=third', 'second', 'first']],
    [{ person: team.owner.id }, ['first']],
    [{ person: 'groundplan' }, ['=third']],
    [{ person: team.outsider.id }, []],
    [{ kind: 'gate' }, ['=third', 'second']],
    [{ kind: 'gate', person: team.member.id }, ['second']],
    [{ plan: PLAN.key }, ['second']],
    [{ text: 'FIRST' }, ['first']],
    [{ text: '"new" ground' }, ['second']],
    [{ text: '%' }, ['second']],
    [{ text: 'reason' }, []],
    [{ from: '2026-01-02', to: '2026-01-02' }, ['second']],
    [{ from: '2026-01-02T00:00:00+01:00', to: '2026-01-02T23:59:59.999+01:00' }, ['first']],
  ]
  for (const [filters, summaries] of cases) {
    const { entries } = await listAuditLog.perform(call, { workspace, ...filters })
    expect(
      entries.map(({ summary }) => summary),
      JSON.stringify(filters),
    ).toEqual(summaries)
  }
})

test('a date or a page that cannot be is refused', async ({ db }) => {
  const { call, workspace } = await smallLog(db)
  for (const input of [{ from: '2026-02-30' }, { to: '0000-01-01' }, { before: '9'.repeat(30) }, { after: 'x' }]) {
    expect(await outcomeOf(listAuditLog.perform(call, { workspace, ...input }))).toBe('invalid')
  }
})

test('the choices come from this workspace’s log, deleted plans included', async ({ db }) => {
  const { call, workspace } = await smallLog(db)
  const { people, kinds, plans } = await listAuditLogChoices.perform(call, { workspace })
  expect(people.map(({ label }) => label)).toEqual(['Groundplan', 'Member', 'Owner'])
  expect(kinds.map(({ value }) => value)).toEqual(['gate', 'member'])
  expect(plans).toEqual([{ value: PLAN.key, label: `${PLAN.key} (deleted)` }])
})

test('pages hold every entry once, going either way', async ({ db }) => {
  const { call, workspace, newestFirst } = await longLog(db, 100)
  const first = await listAuditLog.perform(call, { workspace })
  const second = await listAuditLog.perform(call, { workspace, before: first.older! })
  expect([...first.entries, ...second.entries].map(({ summary }) => summary)).toEqual(newestFirst)
  expect([first.newer, second.older]).toEqual([null, null])
  expect(await listAuditLog.perform(call, { workspace, after: second.newer! })).toEqual(first)
})

test.for([0, 500, 1001])('the parts of an export of %i entries make one whole file', async (length, { db }) => {
  const { call, workspace, newestFirst } = await longLog(db, length)
  const file = async (format: 'csv' | 'json', before?: string): Promise<string> => {
    const { text, next } = await exportAuditLog.perform(call, { workspace, format, before })
    return next ? text + (await file(format, next)) : text
  }
  expect(JSON.parse(await file('json')).map(({ summary }: { summary: string }) => summary)).toEqual(newestFirst)
  const rows = (await file('csv')).trimEnd().split('\r\n')
  expect(rows.map((row) => row.split(',')[5])).toEqual(['summary', ...newestFirst.map((summary) => `"${summary}"`)])
})

test('an export obeys the filters, and its cells cannot become formulas', async ({ db }) => {
  const { call, workspace } = await smallLog(db)
  const { text } = await exportAuditLog.perform(call, { workspace, format: 'csv', person: 'groundplan' })
  expect(text.split('\r\n').slice(1)).toEqual([
    `"3","2026-01-03T00:00:00.000Z","","Groundplan","gate.passed","'=third","","","{}"`,
    '',
  ])
})
