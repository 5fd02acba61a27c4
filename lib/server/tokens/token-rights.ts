import type { Command, Report } from '@/lib/engine/plan/decide'
import type { Person } from '@/lib/engine/plan/person'
import { refuse } from '@/lib/engine/refusal'
import type { TokenScope } from '@/lib/engine/tokens/scopes'
import { notFound } from '@/lib/server/core/authorize'
import type { Transaction } from '@/lib/server/core/database/client'

/** The scope that each operation takes. One that is not here is closed to tokens. */
export const OPERATION_SCOPES: Partial<Record<string, TokenScope>> = {
  listRepositories: 'read',
  listPlans: 'read',
  readPlan: 'read',
  readEvidence: 'read',
  readThreads: 'read',
  listPlanEvents: 'read',
  readPublishedFile: 'read',
  readCollisions: 'read',
  searchPlans: 'read',
  startTextCheck: 'read',
  readTextCheck: 'read',
  addComment: 'comment',
  resolveThread: 'comment',
  fetchRepository: 'plan',
  createPlan: 'plan',
  setPlanTarget: 'plan',
  completeBranch: 'read',
  startImport: 'plan',
  readImport: 'read',
  submitPlan: 'plan',
  // Each of the commands that it sends takes its own scope.
  actOnPlan: 'read',
}

/** The same for commands. Approvals, verdicts and sign-offs must never be added. */
export const COMMAND_SCOPES: Partial<Record<string, TokenScope>> = {
  answerQuestion: 'plan',
  replyToOffer: 'plan',
  edit: 'plan',
  setOwner: 'plan',
  setPriority: 'plan',
  setTargetDate: 'plan',
  addUnit: 'plan',
  removeUnit: 'plan',
  draftAgain: 'plan',
  runGate: 'plan',
  advance: 'plan',
  skipGate: 'plan',
  justify: 'plan',
  requestReview: 'plan',
  askForSignOffAgain: 'plan',
  createTasks: 'plan',
  importedAgain: 'plan',
  retargeted: 'plan',
  claimNextTask: 'tasks',
  setTaskStatus: 'tasks',
  tickStep: 'tasks',
  proposeWork: 'tasks',
  publish: 'publish',
} satisfies Partial<Record<Command['type'] | 'importedAgain' | 'retargeted', TokenScope>>

export function closedToTokens(): never {
  refuse('forbidden', 'A token cannot do this. A person must do it in the browser.')
}

export function tokenNotValid(): never {
  refuse('unauthenticated', 'This token is wrong, revoked or expired. Make a new one in Settings → Tokens.')
}

export function requireScope(held: string[], needed: TokenScope): void {
  if (held.includes(needed)) return
  refuse('forbidden', `This takes the scope “${needed}”, which this token lacks. Make one that has it in Settings.`)
}

async function requireScopes(
  db: Transaction,
  tokenId: string,
  workspaceId: string | null,
  needed: (TokenScope | undefined)[],
): Promise<void> {
  const token = (await db.apiToken.findUnique({ where: { id: tokenId } })) ?? tokenNotValid()
  if (token.workspaceId !== workspaceId) notFound()
  for (const scope of needed) requireScope(token.scopes, scope ?? closedToTokens())
}

/** The scope that this operation takes of a token. It comes on top of what the operation asks of the token's owner. */
export async function authorizeToken(
  db: Transaction,
  { tokenId }: Person,
  workspaceId: string | null,
  operation: string,
): Promise<void> {
  if (tokenId !== undefined) await requireScopes(db, tokenId, workspaceId, [OPERATION_SCOPES[operation]])
}

export async function authorizeTokenCommands(
  db: Transaction,
  actor: Person | null,
  workspaceId: string,
  inputs: Pick<Command | Report, 'type'>[],
): Promise<void> {
  if (actor?.tokenId === undefined) return
  const needed = inputs.map(({ type }) => COMMAND_SCOPES[type])
  await requireScopes(db, actor.tokenId, workspaceId, needed)
}
