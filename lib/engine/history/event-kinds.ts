/** The kinds that the log is filtered by. `also` lists further subjects and whole types that belong to one. */
const KINDS: Record<string, { label: string; also?: string[] }> = {
  citation: { label: 'Code changed' },
  comment: { label: 'Comments' },
  decision: { label: 'Decisions' },
  design: { label: 'Design and units', also: ['unit', 'criterion'] },
  draft: { label: 'Drafts' },
  engineering: { label: 'Engineering mode' },
  gate: { label: 'Checks' },
  interview: { label: 'Interview', also: ['facts'] },
  invitation: { label: 'Invitations' },
  justification: { label: 'Overrides' },
  learning: { label: 'Learnings' },
  member: { label: 'Members' },
  model: { label: 'Questions to the model' },
  plan: { label: 'Plans and edits' },
  provider: { label: 'Providers' },
  publish: { label: 'Publishing', also: ['plan.published', 'repository-edit', 'repository-status'] },
  'pull-request': { label: 'Pull requests and tickets', also: ['ticket'] },
  repository: { label: 'Repositories' },
  research: { label: 'Research' },
  review: { label: 'Reviews' },
  scope: { label: 'Scope' },
  'sign-off': { label: 'Sign-offs' },
  task: { label: 'Tasks', also: ['tasks'] },
  token: { label: 'API tokens' },
  webhook: { label: 'Webhooks' },
  workspace: { label: 'Workspace' },
}

/** The subjects and types of a kind's entries. Any subject is a kind, so that none is beyond the filter. */
export function membersOfKind(kind: string): string[] {
  return [kind, ...(KINDS[kind]?.also ?? [])]
}

/** The kind of an entry's type, such as `member.joined`. */
export function kindOf(type: string): { value: string; label: string } {
  const [subject = type] = type.split('.')
  const holder = Object.entries(KINDS).find(([, { also }]) => also?.some((name) => name === type || name === subject))
  const value = holder?.[0] ?? subject
  return { value, label: KINDS[value]?.label ?? value.charAt(0).toUpperCase() + value.slice(1).replace(/[-_]/g, ' ') }
}
