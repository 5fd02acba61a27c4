import type { Fault } from '@/lib/engine/faults/fault'
import { isBlank } from '@/lib/engine/limits'
import { PHASE_NAMES, type Phase } from '@/lib/engine/plan/phases'
import { INTERACTION_MODES, type InteractionMode } from '@/lib/engine/plan/plan'
import { Refused } from '@/lib/engine/refusal'
import { sourceFault } from '@/lib/formats/context-source'
import { listOf } from '@/lib/text/wording'
import { folded, openArtifact, type ArtifactFile } from './artifact-file'
import { filesIn } from './read-task'

interface Shape {
  name: string
  phase: Phase
  type: string | null
  /** A missing interactionMode only warns, so it is not among them. */
  fields: string
  sections: string[]
}

const DESIGN_SECTIONS = ['High-Level Technical Design', 'Implementation Units']

const SHAPES = {
  input: {
    name: 'request',
    phase: 'discover',
    type: 'user-input',
    fields: 'type timestamp source status',
    sections: ['Task Description', 'Intended Behavior'],
  },
  scope: {
    name: 'Scope',
    phase: 'discover',
    type: 'scope',
    fields: 'type scope-id domain status',
    sections: ['Problem', 'Intended Behavior', 'Success Criteria'],
  },
  research: {
    name: 'Research',
    phase: 'define',
    type: 'research',
    fields: 'type research-id scope-id status',
    sections: ['Patterns Found', 'High-Risk Detection', 'Tech Stack'],
  },
  design: {
    name: 'Design',
    phase: 'develop',
    type: 'design',
    fields: 'type design-id scope-id research-id status complexity tier_recommended',
    sections: ['Approach', ...DESIGN_SECTIONS, 'Complexity Assessment', 'Alternative Approaches Considered'],
  },
  delivery: {
    name: 'Plan',
    phase: 'deliver',
    type: 'plan',
    fields:
      'plan-id type title status tier tier_recommended complexity risk scope-id research-id design-id created updated version',
    sections: [...DESIGN_SECTIONS, 'Risk Analysis & Mitigation'],
  },
  task: {
    name: 'task',
    phase: 'complete',
    type: null,
    fields: 'id title plan-id unit tier status priority dependencies files estimated-effort timestamp',
    sections: ['Goal', 'Acceptance Criterion', 'Steps', 'Dependencies', 'Notes'],
  },
} satisfies Record<string, Shape>

export type FileKind = keyof typeof SHAPES
type PhaseKind = Exclude<FileKind, 'task'>

const IN_ORDER: PhaseKind[] = ['input', 'scope', 'research', 'design', 'delivery']

/** Which id an artifact takes from which earlier one, and where to start again when it differs. */
const LINKS = [
  { kind: 'research', id: 'scope-id', from: 'scope', redo: 'discover' },
  { kind: 'design', id: 'scope-id', from: 'scope', redo: 'define' },
  { kind: 'design', id: 'research-id', from: 'research', redo: 'define' },
  { kind: 'delivery', id: 'design-id', from: 'design', redo: 'develop' },
] as const

function fault(kind: FileKind, trigger: string, more: Partial<Fault> = {}): Fault {
  const { name, phase } = SHAPES[kind]
  const suggestion = `Mend the file, or redo ${PHASE_NAMES[phase]}.`
  const step = `read the ${name}`
  return { phase, step, kind: 'malformed', trigger, recovery: null, outcome: 'terminated', suggestion, ...more }
}

function open(kind: FileKind, text: string): { file: ArtifactFile | null; faults: Fault[] } {
  const { name, type, fields, sections }: Shape = SHAPES[kind]
  if (isBlank(text)) return { file: null, faults: [fault(kind, `The ${name} is empty.`, { kind: 'missing' })] }
  let file: ArtifactFile
  try {
    file = openArtifact(text)
  } catch (error) {
    if (error instanceof Refused) return { file: null, faults: [fault(kind, error.message)] }
    throw error
  }
  if (type !== null && ![folded(type), ''].includes(folded(file.field('type')))) {
    return { file: null, faults: [fault(kind, `Its type is “${file.field('type')}”, not “${type}”.`)] }
  }
  const noFields = fields.split(' ').filter((field) => (file.value(field) ?? '') === '')
  const noSections = sections.filter((section) => !file.has(section)).map((section) => `“${section}”`)
  const triggers = [
    noFields.length > 0 && `The ${name}’s frontmatter lacks ${listOf(noFields, noFields.length)}.`,
    noSections.length > 0 && `The ${name} has no section ${listOf(noSections, noSections.length)}.`,
    kind === 'task' && filesIn(file, 'test').length > 1 && 'A task has exactly one test file.',
  ]
  const faults = triggers.filter((trigger) => trigger !== false).map((trigger) => fault(kind, trigger))
  const source = kind === 'input' && sourceFault(file.field('source'))
  return { file, faults: source ? [...faults, fault(kind, source.trigger, source)] : faults }
}

/** What is wrong with the form of one file, whatever its status. */
export function checkForm(kind: FileKind, text: string): Fault[] {
  return open(kind, text).faults
}

function modeOf(files: Map<PhaseKind, ArtifactFile>): { mode: InteractionMode; faults: Fault[] } {
  const warning = (kind: FileKind, trigger: string, mode: InteractionMode): Fault =>
    fault(kind, trigger, {
      kind: 'mode',
      outcome: 'recovered',
      recovery: `The mode ${mode} is used.`,
      suggestion: `Give every artifact the same interactionMode: ${INTERACTION_MODES.join(', ')}.`,
    })
  const stated = [...files].flatMap(([kind, file]) => {
    const word = file.field('interactionMode')
    return kind === 'input' ? [] : { kind, word, mode: INTERACTION_MODES.find((each) => each === folded(word)) }
  })
  const known = [...new Set(stated.flatMap((each) => each.mode ?? []))]
  const mode = known.find((each) => each !== 'smart') ?? 'smart'
  const faults = stated.flatMap(({ kind, word, mode: own }) => {
    const what = word === '' ? 'no interactionMode' : `the unknown interactionMode “${word}”`
    return own ? [] : warning(kind, `The ${SHAPES[kind].name} has ${what}.`, mode)
  })
  const odd = stated.find((each) => each.mode && each.mode !== mode)
  if (odd) faults.push(warning(odd.kind, `The artifacts differ in their interaction mode: ${listOf(known)}.`, mode))
  return { mode, faults }
}

/** Checks a plan's artifacts, each alone and against those before it. A fault that is `terminated` bars their use. */
export function checkArtifacts(texts: Partial<Record<PhaseKind, string>>): { faults: Fault[]; mode: InteractionMode } {
  const files = new Map<PhaseKind, ArtifactFile>()
  const faults: Fault[] = []
  for (const kind of IN_ORDER) {
    const text = texts[kind]
    if (text === undefined) continue
    const opened = open(kind, text)
    faults.push(...opened.faults)
    if (!opened.file) continue
    files.set(kind, opened.file)
    const status = opened.file.field('status').toLowerCase()
    if (['complete', 'ready', ''].includes(status)) continue
    faults.push(fault(kind, `The ${SHAPES[kind].name}’s status is “${status}”, not “complete”.`))
  }
  for (const { kind, id, from, redo } of LINKS) {
    const [own, theirs] = [files.get(kind)?.field(id), files.get(from)?.field(id)]
    if (!own || !theirs || own === theirs) continue
    const trigger = `The ${SHAPES[kind].name} has the ${id} “${own}”, but the ${SHAPES[from].name}’s is “${theirs}”.`
    faults.push(fault(kind, trigger, { suggestion: `Redo the plan from ${PHASE_NAMES[redo]}.` }))
  }
  const modes = modeOf(files)
  return { faults: [...faults, ...modes.faults], mode: modes.mode }
}
