import fc from 'fast-check'
import { uncoveredCriteria } from '@/lib/engine/coherence/coverage'
import { judge } from '@/lib/engine/gates/confidence'
import { GATES } from '@/lib/engine/gates/gate'
import { firstOpenGate } from '@/lib/engine/gates/standing'
import { withGeneratedDelivery, withGeneratedDesign } from '@/lib/engine/generated/generate'
import { Refused } from '@/lib/engine/refusal'
import { seenOf } from '@/lib/engine/reviews/seen'
import { liveTasks } from '@/lib/engine/tasks/task'
import * as make from '@/lib/engine/testing/make-plan'
import { blankFindings } from '@/lib/grounding/blank-findings'
import { checkOfGate } from '@/lib/grounding/check'
import { checkClaims } from '@/lib/grounding/claims/check-claims'
import { PathTree } from '@/lib/grounding/claims/path-tree'

const EXISTING = ['src/north/alpha.ts', 'src/south/beta.ts', 'src/east/gamma.ts']
const NEW = 'src/west/delta.ts'
export const PATHS = [...EXISTING, NEW, 'src/nowhere/ghost.ts']
const AGENT = { ...make.TEAMMATE, name: 'Agent', tokenId: 'token' }

/** The real check of claims and the real judgement. For the ranking, a unit matches if its name says "export". */
export function verdictOf(plan, gate, completed = checkOfGate(plan, gate, []).completed) {
  const { design } = checkOfGate(plan, gate, []).subject
  const findings = blankFindings('light', make.COMMIT, '')
  const matches = design ? 1 + design.units.filter(({ name }) => /export/i.test(name)).length : 3
  const ground = { now: new PathTree(EXISTING), baseline: null, completed, renamedTo: () => null }
  return judge(
    {
      ...findings,
      sources: [{ ...findings.sources[0], status: 'used', matches }],
      claims: design && checkClaims(design.units, ground),
      doubts: design?.doubts,
    },
    { tier: 'light', durationMs: 1, softMs: 9, hardMs: 9, timedOut: false },
  ).verdict
}

const pick = (items, number) => items[number % items.length]

/** A team at work on one plan. Each method is one thing that someone might do, chosen by two numbers. */
export class RandomWork {
  plan
  /** By run id. Ticks reopen no gate, so a check is repeated with the ticks that it first had. */
  ticksAtRun = new Map()
  /** The success criteria, by text, that someone tied to a unit's criterion in other words. */
  tiedByHand = new Map()
  private count = 0

  constructor(
    readonly policy,
    isWrittenByHand,
  ) {
    const scope = { ...make.makeArtifacts().scope, successCriteria: [this.criterion(), this.criterion()] }
    this.plan = make.makePlan('deliver', this.drafts(scope, 0))
    this.plan = make.after(this.plan, { type: 'revisit', phase: 'develop' }, { policy })
    if (isWrittenByHand) {
      this.edit('design.approach', 'Write them to disk.')
      this.edit('design.technicalDesign', '')
      this.writeOverview(0)
    }
    this.passGates()
    this.slice()
  }

  /** Each has a mark of its own, such as k7, by which it is known wherever it is copied. */
  private criterion() {
    return { id: `id${++this.count}`, text: `An export keeps k${this.count} after a restart` }
  }

  private drafts(scope, variant) {
    const files = [
      [
        { path: pick(EXISTING, variant), intent: 'modify' },
        { path: NEW, intent: 'create' },
      ],
      [{ path: NEW, intent: 'modify' }],
      [{ path: pick(PATHS, variant + 2), intent: 'modify' }],
    ].slice(0, 2 + (variant % 2))
    const ids = files.map(() => `unit${++this.count}`)
    const units = files.map((own, index) => {
      const copies = scope.successCriteria.filter((_, at) => (at + variant) % files.length === index)
      const criteria = copies.map(({ text }) => ({ id: `id${++this.count}`, text }))
      return make.makeUnit(index + 1, {
        id: ids[index],
        name: 'Keep exports',
        files: own,
        dependsOn: index === 1 ? [ids[0]] : [],
        criteria: criteria.length > 0 ? criteria : [this.criterion()],
      })
    })
    const artifacts = { ...make.makeArtifacts(), scope }
    const fileNotes = files.flat().map(({ path }) => ({ path, why: `goes with \`${NEW}\``, uses: [NEW] }))
    const design = withGeneratedDesign(artifacts, { ...make.makeDesign(units), ties: [], fileNotes })
    const hazards = { shared: [{ path: EXISTING[0], importers: 12 }], untested: EXISTING }
    const delivery = withGeneratedDelivery({ ...artifacts, design }, { ...artifacts.delivery, hazards })
    return { ...artifacts, design, delivery }
  }

  private attempt(change) {
    try {
      this.plan = change()
    } catch (error) {
      if (!(error instanceof Refused)) throw error
    }
  }

  private send(command, actor = make.CREATOR) {
    this.attempt(() => make.after(this.plan, command, { policy: this.policy, actor, viaToken: actor === AGENT }))
  }

  private edit(field, value) {
    this.attempt(() => make.afterEdit(this.plan, field, value, { policy: this.policy }))
  }

  private editUnit(number, name, change) {
    const unit = pick(this.plan.design.units, number)
    if (unit) this.edit(`unit.${unit.id}.${name}`, change(unit[name]))
  }

  private finishRuns() {
    for (let gate; (gate = GATES.find((each) => this.plan.gates[each].run));) {
      this.ticksAtRun.set(this.plan.gates[gate].run.id, checkOfGate(this.plan, gate, []).completed)
      this.plan = make.afterRun(this.plan, verdictOf(this.plan, gate), { policy: this.policy })
    }
  }

  private tick(number, send) {
    const task = pick(liveTasks(this.plan.tasks), number)
    if (task) send(task.id)
  }

  addFile = (a, b) => this.editUnit(a, 'files', (files) => [...files, { path: pick(PATHS, b), intent: 'modify' }])
  changeFile = (a, b) =>
    this.editUnit(a, 'files', ([, ...rest]) => [{ path: pick(PATHS, b), intent: 'modify' }, ...rest])
  fixPath = (a, b) => {
    const unit = pick(this.plan.design.units, a)
    if (unit?.files.length) this.send({ type: 'fixPath', unitId: unit.id, ...pick(unit.files, b), to: null })
  }
  rename = (a, b) => this.editUnit(a, 'name', () => pick(['Keep exports', 'Tidy up'], b))
  setDependencies = (a, b) => {
    const earlier = this.plan.design.units.slice(0, a % this.plan.design.units.length)
    this.editUnit(a, 'dependsOn', () => (b % 2 ? earlier.map(({ id }) => id) : []))
  }
  addUnit = (_, b) => {
    this.send({ type: 'addUnit', unitId: `unit${++this.count}` })
    const last = this.plan.design.units.length - 1
    this.addFile(last, b)
    this.addCriterion(last)
  }
  removeUnit = (a) => {
    const { units } = this.plan.design
    if (units.length > 1) this.send({ type: 'removeUnit', unitId: pick(units, a).id })
  }
  addCriterion = (a) => this.editUnit(a, 'criteria', (criteria) => [...criteria, this.criterion()])
  rewordCriterion = (a) =>
    this.editUnit(a, 'criteria', (criteria) =>
      criteria.map((each, at) => (at === 0 ? { ...each, text: `${each.text}, always` } : each)),
    )
  dropCriterion = (a) => this.editUnit(a, 'criteria', (criteria) => criteria.slice(criteria.length > 1 ? 1 : 0))
  addSuccess = () => this.edit('scope.successCriteria', [...this.plan.scope.successCriteria, this.criterion()])
  changeSuccess = (a) => {
    const all = this.plan.scope.successCriteria
    const { text } = this.criterion()
    this.edit('scope.successCriteria', all.with(a % all.length, { ...pick(all, a), text }))
  }
  cover = (a, b) => {
    const [success] = uncoveredCriteria(this.plan)
    const unit = pick(this.plan.design.units, a)
    if (!success) return
    const criterionId = b % 2 ? unit.criteria[0].id : `id${++this.count}`
    this.send({ type: 'coverCriterion', successId: success.id, unitId: unit.id, criterionId })
    this.tiedByHand.set(success.text, criterionId)
  }
  writeOverview = (a) => {
    const unit = pick(this.plan.design.units, a)
    this.edit('delivery.overview', `By hand: U${unit.number} starts in ${unit.files[0]?.path ?? 'a file'}.`)
  }
  redraft = (a, b) => {
    this.send({ type: 'draftAgain', kind: 'design' })
    this.plan = make.afterDraft(this.plan, this.drafts(this.plan.scope, a))
    this.send({ type: 'settleProposal', kind: 'design', accept: b % 4 > 0 })
  }
  revisit = (a) => this.send({ type: 'revisit', phase: pick(GATES, a) })
  runGate = (a) => {
    this.send({ type: 'runGate', gate: pick(GATES.slice(2), a) })
    this.finishRuns()
  }
  signOff = () => this.send({ type: 'signOff', seen: seenOf(this.plan) }, make.TEAMMATE)
  passGates = (a = 1) => {
    for (
      let round = 0;
      round < 6 && (this.plan.phase !== 'complete' || firstOpenGate(this.plan, this.policy));
      round++
    ) {
      this.send({ type: 'advance', from: this.plan.phase, rerun: true })
      this.finishRuns()
      if (this.plan.gates.deliver.status === 'checked' && firstOpenGate(this.plan, this.policy)) this.override()
      if (this.plan.reviewing.signOffDue) break
    }
    if (a % 3 > 0) this.signOff()
  }
  private override() {
    this.send({ type: 'justify', gate: 'deliver', reason: 'It is known.' })
    const { id: justificationId, hash } = this.plan.justifications.at(-1)
    const { runId } = this.plan.gates.deliver.last
    this.send({ type: 'decideJustification', justificationId, approve: true, comment: '', hash, runId }, make.TEAMMATE)
  }
  slice = () => this.send({ type: 'createTasks' })
  tickOnBoard = (a, b) =>
    this.tick(a, (taskId) => {
      const status = pick(['completed', 'in-progress', 'not-started'], b)
      this.send({ type: 'setTaskStatus', taskId, status, outOfOrder: true })
    })
  tickStep = (a) => this.tick(a, (taskId) => this.send({ type: 'tickStep', taskId, step: 'Red', done: true }))
  tickByToken = (a) =>
    this.tick(a, (taskId) => this.send({ type: 'setTaskStatus', taskId, status: 'completed' }, AGENT))
  claimByToken = () => this.send({ type: 'claimNextTask', claimId: `claim${++this.count}` }, AGENT)
  tickInGit = (a) =>
    this.tick(a, (taskId) => {
      const found = { branch: 'main', commit: make.COMMIT, statuses: [{ taskId, status: 'completed' }] }
      const report = { type: 'branchRead', ...found, editedPaths: [], faults: [] }
      this.plan = make.afterReport(this.plan, report, { policy: this.policy })
    })
}

export const TICKS = ['tickOnBoard', 'tickStep', 'tickByToken', 'claimByToken', 'tickInGit']
const UNIT_EDITS = ['addFile', 'changeFile', 'fixPath', 'rename', 'setDependencies', 'addUnit', 'removeUnit']
const TEXT_EDITS = ['addCriterion', 'rewordCriterion', 'dropCriterion', 'addSuccess', 'changeSuccess', 'cover']
const OTHERS = ['writeOverview', 'redraft', 'revisit', 'runGate', 'signOff', 'slice']

/** Each sequence keeps to a few kinds of step, since a fault that takes three in a row is lost among all of them. */
export const arbitrarySteps = fc
  .tuple(...[UNIT_EDITS, TEXT_EDITS, OTHERS, TICKS].map((actions) => fc.constantFrom(...actions)))
  .chain((actions) =>
    fc.array(fc.tuple(fc.constantFrom(...actions, 'passGates'), fc.nat(11), fc.nat(11)), {
      minLength: 8,
      maxLength: 14,
    }),
  )
