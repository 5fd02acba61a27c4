import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'
import { GATE_RULES } from '@/lib/engine/gates/gate'
import { isBlank, LIMITS } from '@/lib/engine/limits'
import { proceed } from '@/lib/engine/plan/advance'
import type { Person } from '@/lib/engine/plan/person'
import type { Artifacts, InteractionMode } from '@/lib/engine/plan/plan'
import { blankPlan } from '@/lib/engine/plan/start-plan'
import { record, type CommandContext, type Decision, type Turn } from '@/lib/engine/plan/turn'
import type { Target } from '@/lib/engine/target/target'
import { countOf, shortened } from '@/lib/text/wording'
import { boardTasks } from './board-tasks'
import type { ImportedPlan } from './imported-plan'

interface ImportedFile {
  key: string
  name: string | null
  formatName: string
  imported: ImportedPlan
  target?: Target
}

/** Many plans bear such a name, so it tells none of them. */
export const COMMON_NAME = /^(?:(?:tasks?|plan|todo)(?:\.\w+)?|\..*|)$/i

/** The plan's own title, or else the folder or file that it is kept under, or its first task. */
export function importedTitle({ title, tasks }: ImportedPlan, name: string | null): string {
  const [file = '', folder = ''] = (name ?? '').split('/').reverse()
  const kept = [file.replace(/\.\w+$/, ''), folder].find((each) => !COMMON_NAME.test(each))
  const words = kept?.replace(/^[\d-]+/, '').replace(/[-_]+/g, ' ')
  const chosen = [title, words, tasks[0]?.title].find((each) => !isBlank(each ?? '')) ?? 'Imported plan'
  return shortened(chosen.replace(/\s+/g, ' ').replace(/\.$/, ''), LIMITS.titleCharacters)
}

/** Of what the file says, apart from its ticks and from what the repository made of it. */
export function digestOf({ title, overview, design, criteria, tasks }: ImportedPlan): string {
  const said = tasks.map((task) => [
    [task.id, task.title, task.parentId, task.group, task.dependencies, task.criterion, task.details],
    task.files.map(({ path, intent }) => [path, intent]),
  ])
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify([title, overview, design, criteria, said]))))
}

/** Only what the file says. Nothing is drafted in place of the phases that it skipped. */
export function artifactsOf(imported: ImportedPlan, title: string, units: Artifacts['design']['units']): Artifacts {
  const overview = shortened(isBlank(imported.overview) ? title : imported.overview, LIMITS.textCharacters)
  const stated = imported.criteria.filter((text) => !isBlank(text)).slice(0, LIMITS.tasks)
  return {
    scope: {
      problem: title,
      // This field is plain text, in which a table would be a run of pipes.
      intendedBehavior: overview.replace(/^.*\|.*\n[-|: ]+$(?:\n.*\|.*)*/m, '').trim() || title,
      successCriteria: (stated.length > 0 ? stated : ['Every task of the plan is finished.']).map((text, index) => ({
        id: `success-${index + 1}`,
        text: shortened(text, LIMITS.lineCharacters),
      })),
      additionalContext: '',
      domain: 'software',
      learnings: [],
      learningGaps: [],
      requirements: [],
      warnings: [],
    },
    research: {
      summary: 'The plan was imported, so no research was done here.',
      keyTerms: [],
      stack: [],
      constraints: [],
      externalFindings: '',
      patterns: [],
      patternConfidence: 'LOW',
      riskAreas: [],
      raisedRisk: null,
      skipped: true,
    },
    design: {
      approach: overview,
      technicalDesign: imported.design ?? '',
      alternatives: [],
      rolloutNotes: '',
      units,
      nextUnitNumber: units.length + 1,
      scoreOverrides: {},
      testExamples: [],
    },
    delivery: { overview, tierPreference: null, risks: [], operations: '' },
  }
}

/** Puts another tool's plan on the board, at Deliver, and sends it to the last gate. */
export function startImportedPlan(
  { key, name, formatName, imported, target }: ImportedFile,
  commandContext: CommandContext & { actor: Person },
  mode: InteractionMode = 'smart',
): Decision {
  const { format } = imported
  const title = importedTitle(imported, name)
  const { units, tasks } = boardTasks({ title, tasks: imported.tasks })
  const plan = blankPlan({ key, request: title, mode, pace: 'full', ...target }, commandContext)
  Object.assign(plan, artifactsOf(imported, title, units))
  plan.title = title
  plan.origin = { format, name, digest: digestOf(imported), ...(imported.tags && { tag: imported.tags.chosen }) }
  plan.phase = 'deliver'
  plan.slicing = 'created'
  plan.tasks = tasks

  const turn: Turn = { ...commandContext, plan, events: [], jobs: [] }
  const summary = `imported the ${formatName} plan “${title}”, with ${countOf(tasks.length, 'task')}`
  record(turn, 'plan.imported', summary, { format, name })
  for (const gate of ['discover', 'define', 'develop'] as const) {
    // With no hash, no edit reopens it: the last gate checks all that an edit can change.
    plan.gates[gate].status = 'skipped'
    plan.gates[gate].skip = { by: commandContext.actor, at: commandContext.now, imported: true }
    record(turn, 'gate.skipped', `skipped the ${GATE_RULES[gate].name} (imported)`, { gate, imported: true })
  }
  plan.advancing = true
  proceed(turn)
  return { plan, events: turn.events, jobs: turn.jobs }
}
