import type { Mending } from '@/components/evidence/review-rows'
import type { OpenFindings } from '@/components/plan/editors/design-findings'
import { unitLabel, type UnitFile } from '@/lib/engine/artifacts/design'
import type { Plan } from '@/lib/engine/plan/plan'
import { STATUS_NAMES } from '@/lib/engine/tasks/task'
import { missingNames, unitProblems } from '@/lib/engine/tasks/unit-problems'
import { criteriaOf } from '@/lib/engine/tasks/unit-rows'
import { inferIntent, intentAsNew, isMissing } from '@/lib/engine/units/infer-intent'
import type { Snapshot } from '@/lib/engine/units/patch'
import { withFile, withPath } from '@/lib/formats/design-text/edit-lines'
import { labelledUnits } from '@/lib/formats/design-text/read-design-text'
import type { TypedUnit } from '@/lib/formats/design-text/read-unit-lines'
import type { SectionId } from '@/lib/formats/design-text/write-design-text'
import { capitalised } from '@/lib/text/wording'
import type { DesignText } from './use-design-text'

/** It gives the `edited` text, or else has something to `run`. `about` completes the label for a screen reader. */
interface Action {
  label: string
  about: string
  edited?: () => string
  run?: () => void
}

/** Something to say of one line. Only an `error` keeps the text from being saved. */
export interface Note {
  line: number
  severity: 'error' | 'warning' | 'info'
  message: string
  actions?: Action[]
}

type TypedFile = TypedUnit['files'][number]

function typedUnitOf({ read }: DesignText, unitId: string | null | undefined): TypedUnit | undefined {
  return read.typed[read.design.units.findIndex(({ id }) => id === unitId)]
}

function unitNotes(draft: DesignText): Note[] {
  const { design, typed, headings } = draft.read
  const units = labelledUnits(draft.read)
  const problems = unitProblems(units).map(({ code, message, unitIds }): Note => {
    const unit = typedUnitOf(draft, unitIds[0])
    const own =
      code === 'no-criterion'
        ? unit?.lines.criteria
        : code === 'outside-path'
          ? unit?.lines.files
          : unit?.lines.dependencies
    return { line: own ?? unit?.line ?? headings['design.units'] ?? 1, severity: 'warning', message }
  })
  const own = typed.flatMap(({ line, unit: said }, index): Note[] => {
    const known = design.units[index]
    const isRelabelled = known && known.number > 0 && known.number !== said.number
    const relabelled = `This is ${unitLabel(known ?? said)}, and it keeps that label and its tasks.`
    return [
      ...missingNames([said]).map((message): Note => ({ line, severity: 'warning', message })),
      ...(isRelabelled ? [{ line, severity: 'info' as const, message: relabelled }] : []),
    ]
  })
  return [...problems, ...own]
}

/** Deleting lines is easy, and nothing in the text shows which of them have work behind them. */
function droppedWorkNotes({ read, origin }: DesignText, { tasks }: Plan): Note[] {
  const idsIn = ({ units }: Snapshot): Set<string> => new Set(units.flatMap(criteriaOf).map(({ id }) => id))
  const [had, has] = [idsIn(origin.design), idsIn(read.design)]
  return tasks
    .filter(({ retired, status }) => !retired && status !== 'not-started')
    .filter(({ criterionId }) => criterionId !== null && had.has(criterionId) && !has.has(criterionId))
    .map(({ label, status, criterion }) => ({
      line: read.headings['design.units'] ?? 1,
      severity: 'warning',
      message: `Saving retires ${label} (${STATUS_NAMES[status]}), because its criterion is gone: “${criterion ?? ''}”`,
    }))
}

function pathNotes({ read, readText, facts }: DesignText, plan: Plan): Note[] {
  const becomes = (label: string, unit: TypedUnit, file: TypedFile, to: UnitFile): Action => ({
    label,
    about: to.path,
    edited() {
      const isRespelt = to.intent === file.intent && to.path !== file.path
      return isRespelt ? withPath(readText, file, to.path) : withFile(withPath(readText, file, null), unit, to)
    },
  })
  return read.typed.flatMap((unit, index) =>
    unit.files.flatMap((file): Note[] => {
      const { path, line, isBare } = file
      const fact = facts.get(path)
      if (!fact) return []
      const intent =
        (isBare && read.design.units[index]?.files.find((each) => each.path === path)?.intent) || file.intent
      if (isMissing({ path, intent }, fact, { ...plan, design: read.design })) {
        const { meant } = fact
        const existing = meant && { path: meant, intent: inferIntent({ ...fact, exists: true }, []) }
        const actions = [
          ...(existing ? [becomes('Yes, use it', unit, file, existing)] : []),
          becomes('It is a new file', unit, file, { path, intent: intentAsNew(fact) }),
        ]
        const message = `${path} is not in the repository.${meant ? ` Did you mean ${meant}?` : ''}`
        return [{ line, severity: 'warning', message, actions }]
      }
      if (intent === 'create' && fact.exists && plan.slicing !== 'created') {
        const actions = [becomes('Modify it', unit, file, { path, intent: 'modify' })]
        return [{ line, severity: 'warning', message: `${path} already exists, so it cannot be created.`, actions }]
      }
      const inferred = `${path} will be saved as ${capitalised(intent)}.`
      return isBare && intent !== 'modify' ? [{ line, severity: 'info', message: inferred }] : []
    }),
  )
}

function findingNotes(
  draft: DesignText,
  { files, omissions, contradictions }: OpenFindings,
  mending?: Mending,
): Note[] {
  const { readText } = draft
  const fileIn = (unit: TypedUnit | undefined, path: string | undefined): TypedFile | undefined =>
    unit?.files.find((file) => file.path === path)
  const mend = (unit: TypedUnit, removed: TypedFile | undefined, add: UnitFile[]) => (): string =>
    add.reduce((text, file) => withFile(text, unit, file), removed ? withPath(readText, removed, null) : readText)
  return [
    ...contradictions.flatMap(({ unitId, subject, message, fix }): Note[] => {
      const unit = typedUnitOf(draft, unitId)
      const said = readText.split('\n').findIndex((text, at) => at + 1 >= (unit?.line ?? 1) && text.includes(subject))
      const line = fileIn(unit, subject)?.line ?? said + 1
      const edited = unit && fix && mend(unit, fileIn(unit, fix.remove?.path), fix.add)
      const actions = edited ? [{ label: fix.label, about: subject, edited }] : []
      return line === 0 ? [] : [{ line, severity: 'warning', message: `${subject}: ${message}`, actions }]
    }),
    ...files.flatMap((stray): Note[] => {
      const unit = typedUnitOf(draft, stray.unitId)
      const file = fileIn(unit, stray.path)
      if (!unit || !file) return []
      const actions = [
        { label: 'Remove', about: file.path, edited: mend(unit, file, []) },
        { label: 'Keep', about: file.path, run: () => mending?.dismiss(stray) },
      ]
      return [
        { line: file.line, severity: 'warning', message: `${file.path} may not belong. ${stray.reason}.`, actions },
      ]
    }),
    ...omissions.flatMap((omission): Note[] => {
      const { path, intent, isLikely, reason } = omission
      const unit = typedUnitOf(draft, omission.unitId)
      if (!unit) return []
      const actions = [
        { label: 'Add', about: path, edited: mend(unit, undefined, [{ path, intent }]) },
        { label: 'Dismiss', about: path, run: () => mending?.dismiss(omission) },
      ]
      const message = `${path} is ${isLikely ? 'probably missing' : 'worth a look'}. ${reason}.`
      return [{ line: unit.lines.files ?? unit.line, severity: isLikely ? 'warning' : 'info', message, actions }]
    }),
  ]
}

function clashNotes(draft: DesignText): Note[] {
  const { headings } = draft.read
  return draft.clashes.map(({ place, description }) => {
    const [, unitId, field] = place.split('.')
    const unit = typedUnitOf(draft, unitId)
    const own = unit?.lines[(field === 'dependsOn' ? 'dependencies' : field) as keyof TypedUnit['lines']]
    const line = own ?? unit?.line ?? headings[place as SectionId] ?? headings['design.units'] ?? 1
    return { line, severity: 'error', message: `Someone else has changed or removed ${description} since you began.` }
  })
}

/** All that there is to say of the text, by line. What is said of units waits until they can all be read. */
export function notesOn(draft: DesignText, plan: Plan, findings: OpenFindings, mending?: Mending): Note[] {
  const problems = draft.read.problems.map((problem): Note => ({ ...problem, severity: 'error' }))
  const notes = [
    ...(problems.length > 0 ? problems : [...clashNotes(draft), ...unitNotes(draft), ...droppedWorkNotes(draft, plan)]),
    ...pathNotes(draft, plan),
    ...findingNotes(draft, findings, mending),
  ]
  return notes.sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error') || a.line - b.line)
}
