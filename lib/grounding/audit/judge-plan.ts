import { judge } from '@/lib/engine/gates/confidence'
import type { Evidence } from '@/lib/engine/gates/evidence'
import { TIME_LIMITS } from '@/lib/engine/gates/gate'
import type { Contradiction } from '@/lib/engine/gates/review'
import { boardTasks } from '@/lib/engine/import/board-tasks'
import { fileFinding, finding, type AuditFinding, type ImportedPlan } from '@/lib/engine/import/imported-plan'
import { importedTitle } from '@/lib/engine/import/start-imported-plan'
import { isFinished } from '@/lib/engine/tasks/task'
import { asDesign } from '@/lib/formats/import/as-design'
import { checkOfText, completedPaths, type Check, type Surroundings } from '@/lib/grounding/check'
import { runCheck } from '@/lib/grounding/run-check'

export interface PlanJudgement {
  evidence: Evidence
  /** Warnings, with the omissions last and best first. */
  findings: AuditFinding[]
}

interface PlanFile {
  name: string | null
  text: string
  request?: string
}

/** What the last gate would check, were the plan submitted with this request. */
function checkOfPlan(plan: ImportedPlan, { name, text, request }: PlanFile): Check {
  const title = importedTitle(plan, name)
  const { units, tasks } = boardTasks({ title, tasks: plan.tasks })
  const check = checkOfText(request ?? title, 'full')
  const intendedBehavior = request === undefined ? plan.overview : ''
  const design = {
    intendedBehavior,
    approach: plan.overview,
    technicalDesign: asDesign(text),
    decisions: [],
    units,
    doubts: [],
  }
  return { ...check, subject: { ...check.subject, design }, completed: completedPaths(tasks) }
}

/** The first line that names a contradiction's subject, however it joins a class to its member. */
function lineNaming(text: string, subject: string): number | undefined {
  const plain = (words: string): string => words.replaceAll('`', '').replace(/::|#/g, '.')
  const at = text.split(/\r\n?|\n/).findIndex((line) => plain(line).includes(plain(subject)))
  return at < 0 ? undefined : at + 1
}

function findingsOf({ tasks, findings }: ImportedPlan, text: string, { review }: Evidence): AuditFinding[] {
  const open = tasks.filter(({ status }) => !isFinished(status))
  if (!review || !open[0]) return []
  const { line: firstLine } = open[0]
  const lineOf = (path: string): number | undefined =>
    open.flatMap(({ files }) => files).find((file) => (file.claim ?? file).path === path)?.line
  const strays = new Map(
    review.files.flatMap(({ path, standing, reason }) => (standing === 'stray' ? [[path, reason]] : [])),
  )
  const isSaid = ({ kind, subject }: Contradiction): boolean =>
    findings.some(({ code, path }) => code === kind && path !== undefined && subject.startsWith(path))
  return [
    ...[...strays].flatMap(([path, reason]) => {
      const line = lineOf(path)
      return line === undefined
        ? []
        : fileFinding(path, 'warning', 'unrelated-path', line, `${path} may not belong. ${reason}.`)
    }),
    ...review.contradictions
      .filter((each) => !isSaid(each))
      .map(({ kind, subject, message }) => {
        const said = `${subject.replace(/\.$/, '')}: ${message}`
        const line = lineOf(subject)
        if (line !== undefined) return fileFinding(subject, 'warning', kind, line, said)
        return finding('warning', kind, lineNaming(text, subject) ?? firstLine, said)
      }),
    ...review.omissions.map(({ path, intent, reason, isLikely }) => {
      const what = intent === 'create' ? `A new file such as ${path}` : path
      const message = `${what} ${isLikely ? 'is probably missing' : 'may need a change too'}. ${reason}.`
      return fileFinding(path, 'warning', 'likely-omission', firstLine, message)
    }),
  ]
}

/** Runs the last gate's check on an audited plan. The request defaults to the plan's own title and opening. */
export async function judgePlan(
  plan: ImportedPlan,
  file: PlanFile,
  place: Omit<Surroundings, 'web'>,
): Promise<PlanJudgement> {
  const started = performance.now()
  const { findings } = await runCheck(checkOfPlan(plan, file), { ...place, web: null })
  const durationMs = performance.now() - started
  const evidence = judge(findings, { tier: 'full', ...TIME_LIMITS.full, durationMs, timedOut: false })
  return { evidence, findings: findingsOf(plan, file.text, evidence) }
}
