import { GATE_RULES, GATES, type GateId } from '@/lib/engine/gates/gate'
import { lastGateSettled } from '@/lib/engine/gates/standing'
import { METHOD_PHASE_NAMES, phaseAfter } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import { signOffsOf } from '@/lib/engine/reviews/signers'
import { lacksTasks } from '@/lib/engine/tasks/preview-slicing'
import { listOf } from '@/lib/text/wording'
import { inline } from './markdown/escape'
import { quotation, writeProse } from './markdown/prose'
import { paragraphs } from './markdown/write'

function timeOf(iso: string): string {
  return `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`
}

function signOffLine(plan: Plan): string | false {
  const { signOff, signOffDue } = plan.reviewing
  if (signOffDue) return '**This plan waits for a required sign-off.** Until it is given, no task can move.'
  if (!signOff) return false
  const signers = (signOff.isVoid ? [signOff] : signOffsOf(plan)).map(
    ({ by, selfApproved, at }) => `${inline(by.name)}${selfApproved ? ' (self-approved)' : ''} on ${timeOf(at)}`,
  )
  const given = listOf(signers, Infinity)
  return signOff.isVoid
    ? `**The sign-off by ${given} is void**, because the plan has changed since.`
    : `Revision ${signOff.revision} was **signed off** by ${given}.`
}

/** Such as "Deliver → Complete". */
export function publishedName(gate: GateId): string {
  return `${METHOD_PHASE_NAMES[gate]} → ${METHOD_PHASE_NAMES[phaseAfter(gate)]}`
}

/** What is still due, the sign-off, skips and approved justifications, for whoever reads the plan's file. */
export function writeGateRecords(plan: Plan): string {
  return paragraphs(
    !lastGateSettled(plan) && `**This plan has not passed the gate ${publishedName('deliver')} as it stands.**`,
    signOffLine(plan),
    lacksTasks(plan) && '**Some criteria have no task yet.** Update the tasks, then download the plan again.',
    ...GATES.flatMap((gate) => {
      const name = `**${publishedName(gate)}**`
      const { status, skip } = plan.gates[gate]
      const approvals = plan.justifications.flatMap((justification) => {
        const { author, at, reason, decision } = justification
        if (justification.gate !== gate || justification.status !== 'approved' || !decision) return []
        const approver = `${inline(decision.by.name)}${decision.selfApproved ? ' (self-approved)' : ''}`
        return [
          `${name} was passed with a justification that ${inline(author.name)} wrote on ${timeOf(at)} and ${approver} approved on ${timeOf(decision.at)}:`,
          quotation(writeProse(reason)),
          decision.comment && `The approver’s comment: ${inline(decision.comment)}`,
        ]
      })
      const skipped =
        status === 'skipped' &&
        skip &&
        `${name} was skipped${skip.imported ? ' (imported)' : ''} by ${inline(skip.by.name)} on ${timeOf(skip.at)}.`
      return [skipped, ...approvals]
    }),
  )
}

function signOffRecord({ reviewing: { signOff, signOffDue, otherSignOffs } }: Plan): object | undefined {
  if (signOffDue) return { status: 'due' }
  if (!signOff) return undefined
  const { by, at, revision, note, selfApproved, isVoid } = signOff
  const others = isVoid
    ? undefined
    : otherSignOffs?.map((each) => ({ by: each.by.name, at: each.at, revision: each.revision, note: each.note }))
  return { status: isVoid ? 'void' : 'given', by: by.name, at, revision, note, selfApproved, others }
}

export function groundingJson(plan: Plan): string {
  const labels = new Map(plan.design?.units.map(({ id, number }) => [id, `U${number}`]))
  const gates = GATES.map((gate) => {
    const { status, hash, last, skip } = plan.gates[gate]
    const justifications = plan.justifications
      .filter((justification) => justification.gate === gate)
      .map(({ reason, author, at, status, decision }) => ({
        status,
        reason,
        author: author.name,
        at,
        decision: decision && { ...decision, by: decision.by.name },
      }))
    const { tier } = GATE_RULES[gate]
    return {
      gate,
      name: publishedName(gate),
      tier: last?.tier ?? tier,
      status,
      hash,
      result: last,
      skip: skip && { ...skip, by: skip.by.name },
      justifications,
    }
  })
  const citations = plan.citations.map(({ unitId, commit, path, startLine, endLine, hash, drift }) => ({
    unit: labels.get(unitId) ?? null,
    commit,
    path,
    startLine,
    endLine,
    hash,
    drift: drift?.state ?? null,
  }))
  const records = {
    'plan-id': plan.key,
    'baseline-commit': plan.baselineCommit,
    gates,
    'sign-off': signOffRecord(plan),
  }
  return `${JSON.stringify({ ...records, citations }, null, 2)}\n`
}
