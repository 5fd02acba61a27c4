import { randomUUID } from 'node:crypto'
import type { Person } from '@/lib/engine/plan/person'
import type { Role } from '@/lib/engine/roles'
import type { Database } from '@/lib/server/core/database/client'

interface TestWorkspace {
  id: string
  slug: string
}

export interface Team extends Record<Role, Person> {
  workspace: TestWorkspace
  /** Owns `otherWorkspace`, and is not in `workspace`. */
  outsider: Person
  otherWorkspace: TestWorkspace
}

async function makePerson(db: Database, name: string): Promise<Person> {
  const id = randomUUID()
  await db.user.create({ data: { id, name, email: `${id}@example.test` } })
  return { id, name }
}

async function makeWorkspace(db: Database, name: string, members: [Person, Role][]): Promise<TestWorkspace> {
  return db.workspace.create({
    data: {
      name,
      slug: `${name.toLowerCase()}-${randomUUID().slice(0, 8)}`,
      allowSelfApproval: members.length === 1,
      memberships: { create: members.map(([person, role]) => ({ userId: person.id, role })) },
    },
    select: { id: true, slug: true },
  })
}

/** A workspace with one person in each role and self-approval off, and an outsider who owns another. */
export async function makeTeam(db: Database): Promise<Team> {
  const owner = await makePerson(db, 'Owner')
  const admin = await makePerson(db, 'Admin')
  const member = await makePerson(db, 'Member')
  const viewer = await makePerson(db, 'Viewer')
  const outsider = await makePerson(db, 'Outsider')
  const workspace = await makeWorkspace(db, 'Team', [
    [owner, 'owner'],
    [admin, 'admin'],
    [member, 'member'],
    [viewer, 'viewer'],
  ])
  const otherWorkspace = await makeWorkspace(db, 'Other', [[outsider, 'owner']])
  return { workspace, owner, admin, member, viewer, outsider, otherWorkspace }
}
