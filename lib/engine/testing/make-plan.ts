import { newUnit, type Design, type Unit } from '@/lib/engine/artifacts/design'
import { GATES, type Verdict } from '@/lib/engine/gates/gate'
import { parseInput } from '@/lib/engine/parse-input'
import { commandSchema, decide, type Command, type CommandInput, type Report } from '@/lib/engine/plan/decide'
import { versionOf } from '@/lib/engine/plan/fields'
import type { Phase } from '@/lib/engine/plan/phases'
import type { Artifacts, Draft, Plan } from '@/lib/engine/plan/plan'
import { startPlan } from '@/lib/engine/plan/start-plan'
import type { CommandContext } from '@/lib/engine/plan/turn'
import { Refused } from '@/lib/engine/refusal'

export const CREATOR = { id: 'creator', name: 'Creator' }
export const TEAMMATE = { id: 'teammate', name: 'Teammate' }
export const COMMIT = 'c'.repeat(40)

let idsGiven = 0

export function commandContext(changes: Partial<CommandContext> = {}) {
  return {
    now: '2027-01-04T10:00:00.000Z',
    newId: () => `id-${++idsGiven}`,
    actor: CREATOR,
    policy: {},
    approverIds: [CREATOR.id, TEAMMATE.id],
    approvers: [CREATOR, TEAMMATE],
    adminIds: [],
    allowSelfApproval: false,
    allowSpeed: true,
    ...changes,
  }
}

export function makeUnit(number: number, changes: Partial<Unit> = {}): Unit {
  return newUnit({
    id: `u${number}`,
    number,
    name: `Export step ${number}`,
    goal: 'An export outlives a restart.',
    files: [{ path: `src/export/step${number}.ts`, intent: 'modify' }],
    criteria: [{ id: `c${number}`, text: `Step ${number} of an export is kept after a restart` }],
    scenarios: ['Restart: one queued export -> listed as queued'],
    ...changes,
  })
}

export function makeCitation(path = 'src/export/step1.ts', lines = ['export function queue() {}']) {
  return { commit: COMMIT, path, startLine: 1, endLine: lines.length, hash: lines.join('\n'), lines }
}

export function makeDesign(units = [makeUnit(1), makeUnit(2, { dependsOn: ['u1'] })]): Design {
  return {
    approach: 'Write each queued export to disk.',
    technicalDesign: 'The queue reads its file at start.',
    alternatives: [{ id: 'a1', name: 'Keep them in memory', tradeOff: 'Simpler, but a restart loses them.' }],
    rolloutNotes: '',
    units,
    nextUnitNumber: units.length + 1,
    scoreOverrides: {},
    ties: [{ successId: 's1', text: 'No export is lost in a restart', criterionId: units[0]?.criteria[0]?.id ?? '' }],
    testExamples: ['src/export/queue.test.ts'],
  }
}

export function makeArtifacts(): Artifacts {
  return {
    scope: {
      problem: 'Queued exports are lost on a restart.',
      intendedBehavior: 'A queued export is still queued after a restart.',
      successCriteria: [{ id: 's1', text: 'No export is lost in a restart' }],
      additionalContext: '',
      domain: 'software',
      learnings: [],
      learningGaps: [],
      requirements: [],
      warnings: [],
    },
    research: {
      summary: 'The queue lives in memory.',
      keyTerms: ['queue'],
      stack: [],
      constraints: [],
      externalFindings: '',
      patterns: ['a', 'b', 'c'].map((id) => ({
        id,
        summary: 'Queues work.',
        citation: makeCitation(`src/export/${id}.ts`),
      })),
      patternConfidence: 'HIGH',
      riskAreas: [],
      raisedRisk: null,
    },
    design: makeDesign(),
    delivery: { overview: 'Keep queued exports.', tierPreference: null, risks: [], operations: '' },
  }
}

export function makeVerdict(changes: Partial<Verdict> = {}): Verdict {
  return {
    commit: COMMIT,
    confidence: 'HIGH',
    degraded: false,
    timedOut: false,
    newGround: false,
    allSourcesFailed: false,
    onlyWebMatched: false,
    refutedClaims: 0,
    ...changes,
  }
}

function applied(plan: Plan, input: Command | Report, given: CommandContext): Plan {
  const result = decide(plan, input, given)
  if (!result.ok) throw new Refused(result.refusal)
  return result.value.plan
}

/** The plan after a person's command. A refusal is thrown. */
export function after(plan: Plan, command: CommandInput, changes: Partial<CommandContext> = {}): Plan {
  return applied(plan, parseInput(commandSchema, command), commandContext(changes))
}

export function afterReport(plan: Plan, report: Report, changes: Partial<CommandContext> = {}): Plan {
  return applied(plan, report, commandContext({ ...changes, actor: null }))
}

export function afterEdit(plan: Plan, field: string, value: unknown, changes: Partial<CommandContext> = {}): Plan {
  return after(plan, { type: 'edit', field, value, version: versionOf(plan, field) }, changes)
}

/** Ends the run that is under way. */
export function afterRun(
  plan: Plan,
  verdict: Partial<Verdict> = {},
  changes: Partial<CommandContext> = {},
  citations = [],
): Plan {
  const gate = GATES.find((each) => plan.gates[each].run)!
  const run = plan.gates[gate].run!
  return afterReport(
    plan,
    { type: 'runFinished', gate, runId: run.id, evidence: { verdict: makeVerdict(verdict) }, citations },
    changes,
  )
}

/** Delivers the draft that the plan waits for, if it waits for one. */
export function afterDraft(plan: Plan, artifacts: Partial<Artifacts> = {}): Plan {
  const [kind, drafting] = Object.entries(plan.drafting).find(([, state]) => state.jobId) ?? []
  if (!kind || !drafting?.jobId) return plan
  const draft = { kind, artifact: { ...makeArtifacts(), ...artifacts }[kind as keyof Artifacts] } as Draft
  return afterReport(plan, { type: 'drafted', jobId: drafting.jobId, commit: COMMIT, draft })
}

/** A plan brought to a phase the way people do it, with every earlier gate at HIGH. */
export function makePlan(phase: Phase = 'complete', artifacts: Partial<Artifacts> = {}): Plan {
  const started = startPlan(
    { key: '2027-01-04-001', request: 'Keep queued exports across a restart', mode: 'smart', pace: 'full' },
    { ...commandContext(), actor: CREATOR },
  )
  let plan = afterDraft(started.plan, artifacts)
  while (plan.phase !== phase) {
    plan = after(plan, { type: 'advance', from: plan.phase })
    if (plan.advancing) plan = afterRun(plan)
    plan = afterDraft(plan, artifacts)
  }
  return plan
}
