import { z } from 'zod'
import { unitFileSchema, unitLabel, type Unit, type UnitFile } from '@/lib/engine/artifacts/design'
import { makeDue } from '@/lib/engine/gates/reopen'
import { gatesInReach } from '@/lib/engine/gates/standing'
import { idSchema, LIMITS, requiredText, typedText } from '@/lib/engine/limits'
import { setField } from '@/lib/engine/plan/edit-commands'
import type { Plan } from '@/lib/engine/plan/plan'
import { personActing, record, type Handlers, type Turn } from '@/lib/engine/plan/turn'
import { requireDesign, requireUnit, unitHandlers } from '@/lib/engine/plan/unit-commands'
import { refuse } from '@/lib/engine/refusal'
import { shortened, withoutStop } from '@/lib/text/wording'
import { splitFileList, withFileList } from './criterion-files'
import { previewSlicing } from './preview-slicing'
import type { ProposedWork } from './task'
import { changedFilesOf, isInsideRepository, pathsOf } from './unit-rows'
import { MOST_FILES } from './unit-problems'

const MOST_WAITING = 25
const MOST_KEPT = 100

export const proposalFields = {
  criterion: requiredText('A criterion', LIMITS.lineCharacters / 2),
  reason: requiredText('A reason', 2 * LIMITS.lineCharacters),
  files: z
    .array(unitFileSchema.extend({ path: requiredText('A path', LIMITS.lineCharacters) }).strict())
    .max(MOST_FILES, `One task changes at most ${MOST_FILES} files. Propose the work in parts.`)
    .default([]),
}

export const proposedWorkCommandSchemas = [
  z.object({ type: z.literal('proposeWork'), unitId: idSchema, ...proposalFields }),
  z.object({
    type: z.literal('decideProposedWork'),
    proposalId: idSchema,
    accept: z.boolean(),
    note: typedText('A note', 2 * LIMITS.lineCharacters).default(''),
  }),
] as const

export function waitingWork({ proposedWork = [] }: { proposedWork?: ProposedWork[] }): ProposedWork[] {
  return proposedWork.filter(({ decision }) => decision === null)
}

/**
 * The unit that the criterion would join, or undefined if it needs one of its own. Files that were added to a unit
 * would pass to its other tasks, even to finished ones, and an imported plan's units are replaced by its next file.
 */
export function homeOf({ design, origin }: Plan, { unitId, files }: ProposedWork): Unit | undefined {
  const unit = origin ? undefined : design?.units.find(({ id }) => id === unitId)
  const has = (own: Unit, { path, intent }: UnitFile): boolean =>
    pathsOf(own, intent).includes(path) || (intent === 'modify' && pathsOf(own, 'create').includes(path))
  return unit && files.every((file) => has(unit, file)) ? unit : undefined
}

function isSameWording(one: string, other: string): boolean {
  const plain = (text: string): string => withoutStop(splitFileList(text.trim()).wording).toLowerCase()
  return plain(one) === plain(other)
}

export function latestProposalOf(proposals: ProposedWork[], criterion: string): ProposedWork | undefined {
  return proposals.findLast((each) => isSameWording(each.criterion, criterion))
}

/** It waits for what its neighbour waits for, and for whichever unit makes a file that it changes. */
function addOwnUnit(turn: Turn, { id, unitId, criterion, reason, files }: ProposedWork): void {
  const { units } = requireDesign(turn)
  const neighbour = units.find((unit) => unit.id === unitId)
  const makers = units.filter((unit) => files.some(({ path }) => pathsOf(unit, 'create').includes(path)))
  const fields = {
    name: shortened(withoutStop(criterion), LIMITS.titleCharacters),
    goal: reason,
    stage: Math.max(neighbour?.stage ?? 1, ...makers.map(({ stage }) => stage)),
    dependsOn: [...new Set([...(neighbour?.dependsOn ?? []), ...makers.map((unit) => unit.id)])],
    files,
    criteria: [{ id, text: criterion }],
  }
  unitHandlers.addUnit(turn, { type: 'addUnit', unitId: id })
  for (const [name, value] of Object.entries(fields)) setField(turn, `unit.${id}.${name}`, value)
}

function addToDesign(turn: Turn, proposal: ProposedWork): void {
  const { plan } = turn
  const { id, criterion } = proposal
  const home = homeOf(plan, proposal)
  if (home) {
    const paths = changedFilesOf(proposal).map(({ path }) => path)
    const isShare = paths.length > 0 && paths.length < changedFilesOf(home).length
    const text = isShare ? withFileList(criterion, paths) : criterion
    setField(turn, `unit.${home.id}.criteria`, [...home.criteria, { id, text }])
  } else {
    addOwnUnit(turn, proposal)
  }
  if (plan.slicing !== 'created') return
  // Where more would follow than this one task, Update tasks shows that first.
  const { tasks, added, splits } = previewSlicing(plan)
  if (added.length === 1 && splits.length === 0) plan.tasks = tasks
}

export const proposedWorkHandlers: Handlers<typeof proposedWorkCommandSchemas> = {
  proposeWork(turn, { unitId, criterion: typed, reason, files: named }) {
    const { plan } = turn
    const unit = requireUnit(turn, unitId)
    const criterion = typed.trim()
    const waiting = waitingWork(plan)
    if (latestProposalOf(waiting, criterion)) return
    const holder = requireDesign(turn).units.find(({ criteria }) =>
      criteria.some(({ text }) => isSameWording(text, criterion)),
    )
    if (holder) refuse('conflict', `${unitLabel(holder)} has this criterion already.`, { field: 'criterion' })
    if (waiting.length >= MOST_WAITING)
      refuse('too_large', `${MOST_WAITING} proposals wait already. Let the team decide on those first.`)
    const files = named.flatMap((file) => pathsOf({ files: [file] }, file.intent).map((path) => ({ ...file, path })))
    const outside = files.find(({ path }) => !isInsideRepository(path))
    if (outside)
      refuse('invalid', `${outside.path} is outside the repository. Give a path from its root.`, { field: 'files' })
    const proposal = {
      id: turn.newId(),
      unitId,
      criterion,
      reason,
      files,
      by: personActing(turn),
      at: turn.now,
      decision: null,
    }
    const earlier = plan.proposedWork ?? []
    const oldest = earlier.length < MOST_KEPT ? undefined : earlier.find(({ decision }) => decision)
    plan.proposedWork = [...earlier.filter((each) => each !== oldest), proposal]
    record(turn, 'criterion.proposed', `proposed a criterion for ${unitLabel(unit)}: “${criterion}”`, {
      proposalId: proposal.id,
      reason,
      files,
    })
  },

  decideProposedWork(turn, { proposalId, accept, note }) {
    const proposal =
      turn.plan.proposedWork?.find(({ id }) => id === proposalId) ??
      refuse('not_found', 'That proposal is no longer in the plan.')
    if (proposal.decision) refuse('stale', `${proposal.decision.by.name} has already decided on this.`)
    proposal.decision = { accepted: accept, note, by: personActing(turn), at: turn.now }
    const verb = accept ? 'accepted' : 'declined'
    record(turn, `criterion.${verb}`, `${verb} the proposed criterion “${proposal.criterion}”`, { proposalId, note })
    if (accept) addToDesign(turn, proposal)
  },
}

/** Accepted work makes the gates due, which holds every task. So they start at once, and wait for no second click. */
export function recheckAcceptedWork(turn: Turn): void {
  const { plan, events } = turn
  if (
    plan.phase !== 'complete' ||
    !events.some(({ type }) => type === 'criterion.accepted' || type === 'change.accepted')
  )
    return
  for (const gate of gatesInReach(plan)) if (plan.gates[gate].status === 'outdated') makeDue(turn, gate, 'pending')
  plan.advancing = true
}
