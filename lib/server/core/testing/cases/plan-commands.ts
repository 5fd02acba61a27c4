import type { Person } from '@/lib/engine/plan/person'
import {
  after,
  afterDraft,
  afterEdit,
  afterReport,
  afterRun,
  COMMIT,
  CREATOR,
  makeCitation,
  makePlan,
} from '@/lib/engine/testing/make-plan'
import type { CommandCases } from '@/lib/server/core/testing/case'

function justified(actor: Person) {
  const plan = after(makePlan('deliver'), { type: 'justify', gate: 'deliver', reason: 'It is new ground.' }, { actor })
  const { id: justificationId, hash } = plan.justifications[0]!
  return { plan, justificationId, hash }
}

function withTasks() {
  const plan = after(makePlan(), { type: 'createTasks' })
  return { plan, taskId: plan.tasks[0]!.id }
}

const checking = (gate: 'discover' | 'deliver') => after(makePlan(gate), { type: 'runGate', gate })

const SWAP = {
  from: { order: ['u1', 'u2'], units: [], fields: {} },
  to: { order: ['u2', 'u1'], units: [], fields: {} },
}

export const commandCases: CommandCases = {
  edit: () => [makePlan('discover'), { type: 'edit', field: 'plan.title', value: 'Keep exports', version: 0 }],
  setOwner: () => [makePlan('discover'), { type: 'setOwner', ownerId: null }],
  setPriority: () => [makePlan('discover'), { type: 'setPriority', priority: 'high' }],
  setTargetDate: () => [makePlan('discover'), { type: 'setTargetDate', targetDate: '2027-03-31' }],
  addUnit: () => [makePlan('develop'), { type: 'addUnit', unitId: 'u3' }],
  removeUnit: () => [makePlan('develop'), { type: 'removeUnit', unitId: 'u2' }],
  moveUnit: () => [makePlan('develop'), { type: 'moveUnit', unitId: 'u2', before: 'u1' }],
  moveRow: () => [
    makePlan('develop'),
    { type: 'moveRow', list: 'criteria', row: 'c1', from: 'u1', to: 'u2', before: null },
  ],
  splitUnit: () => [
    makePlan('develop'),
    { type: 'splitUnit', unitId: 'u1', newUnitId: 'u3', name: 'Keep the queue', rows: { criteria: ['c1'] } },
  ],
  mergeUnits: () => [makePlan('develop'), { type: 'mergeUnits', unitId: 'u2', into: 'u1' }],
  rewriteDesign: () => [makePlan('develop'), { type: 'rewriteDesign', patch: SWAP }],
  undo: () => [makePlan('develop'), { type: 'undo', patch: SWAP, step: 'the move of U1' }],
  redo: () => [makePlan('develop'), { type: 'redo', patch: SWAP, step: 'the move of U2' }],
  fixPath: () => [
    makePlan('develop'),
    { type: 'fixPath', unitId: 'u1', path: 'src/export/step1.ts', intent: 'modify', to: null },
  ],
  coverCriterion: () => [
    afterEdit(makePlan('develop'), 'scope.successCriteria', [{ id: 's2', text: 'A failed export is retried' }]),
    { type: 'coverCriterion', successId: 's2', unitId: 'u1', criterionId: 'c3' },
  ],
  keepCriterion: () => {
    const plan = afterEdit(makePlan('develop'), 'scope.successCriteria', [{ id: 's2', text: 'An export is retried' }])
    return [plan, { type: 'keepCriterion', criterionId: plan.leftBehind.criteria![0]! }]
  },
  regenerate: () => [makePlan('develop'), { type: 'regenerate', field: 'design.approach' }],
  keepMentions: () => [
    afterEdit(makePlan('develop'), 'scope.problem', 'Work is lost.'),
    { type: 'keepMentions', of: ['restart'] },
  ],
  mendFiles: () => [
    makePlan('develop'),
    { type: 'mendFiles', unitId: 'u1', remove: null, add: [{ path: 'src/routes.ts', intent: 'modify' }] },
  ],
  dismissFinding: () => [
    makePlan('develop'),
    { type: 'dismissFinding', key: 'omission src/routes.ts', dismissed: true },
  ],
  dismissPattern: () => [makePlan('define'), { type: 'dismissPattern', patternId: 'a' }],
  judgeRiskArea: () => [
    makePlan('define'),
    { type: 'judgeRiskArea', area: 'security', confirmed: true, reason: 'Files.' },
  ],
  raiseRisk: () => [makePlan('define'), { type: 'raiseRisk', to: { level: 'HIGH', reason: 'Data could be lost.' } }],
  overrideScore: () => [
    makePlan('develop'),
    { type: 'overrideScore', dimension: 'novelty', to: { score: 3, reason: 'It is new to us.' } },
  ],
  draftAgain: () => [makePlan('discover'), { type: 'draftAgain', kind: 'scope' }],
  settleProposal: () => [
    afterDraft(after(makePlan('discover'), { type: 'draftAgain', kind: 'scope' })),
    { type: 'settleProposal', kind: 'scope', accept: true },
  ],
  advance: () => [makePlan('discover'), { type: 'advance', from: 'discover' }],
  escalate: () => [{ ...makePlan('develop'), pace: 'speed' }, { type: 'escalate' }],
  runGate: () => [makePlan('discover'), { type: 'runGate', gate: 'discover' }],
  cancelRun: () => [checking('discover'), { type: 'cancelRun', gate: 'discover' }],
  skipGate: () => [makePlan('discover'), { type: 'skipGate', gate: 'discover' }],
  revisit: () => [makePlan('deliver'), { type: 'revisit', phase: 'define' }],
  justify: () => [makePlan('deliver'), { type: 'justify', gate: 'deliver', reason: 'It is new ground.' }],
  withdrawJustification(member) {
    const { plan, justificationId } = justified(member)
    return [plan, { type: 'withdrawJustification', justificationId }]
  },
  decideJustification() {
    const { plan, ...seen } = justified(CREATOR)
    return [plan, { type: 'decideJustification', ...seen, approve: true, comment: '', runId: null }]
  },
  createTasks: () => [makePlan(), { type: 'createTasks' }],
  declineTasks: () => [makePlan(), { type: 'declineTasks' }],
  setTaskStatus() {
    const { plan, taskId } = withTasks()
    return [plan, { type: 'setTaskStatus', taskId, status: 'completed' }]
  },
  setTaskPriority() {
    const { plan, taskId } = withTasks()
    return [plan, { type: 'setTaskPriority', taskId, priority: 'P2' }]
  },
  splitCriterion: () => [
    makePlan('deliver'),
    { type: 'splitCriterion', unitId: 'u1', criterionId: 'c1', parts: ['It is written', 'It is read back'] },
  ],
  confirmCitation() {
    const cited = afterRun(checking('deliver'), {}, {}, [{ unitId: 'u1', citation: makeCitation() }])
    const citationId = cited.citations[0]!.id
    const outcomes = [{ id: citationId, state: 'gone' as const, now: null }]
    return [
      afterReport(cited, { type: 'citationsChecked', commit: COMMIT, outcomes }),
      { type: 'confirmCitation', citationId },
    ]
  },
  end: () => [makePlan(), { type: 'end', as: 'done' }],
  reopen: () => [after(makePlan(), { type: 'end', as: 'done' }), { type: 'reopen' }],
}
