import type { Deferred, Detection, Interview } from '@/lib/engine/interview/interview'
import { interviewStep, isUnderWay, progressOf } from '@/lib/engine/interview/interview-step'
import { SECTIONS } from '@/lib/engine/interview/topics'
import type { Plan } from '@/lib/engine/plan/plan'
import { inline } from '@/lib/formats/markdown/escape'
import { writeTable } from '@/lib/formats/markdown/table'
import { markdownFile, section } from '@/lib/formats/markdown/write'
import type { PlanFile } from './plan-file'

function surveyJson(plan: Plan, { kind, answers, detections }: Interview): string {
  const bySection = SECTIONS.map((id) => [id, answers.filter((answer) => answer.section === id)] as const)
    .filter(([, own]) => own.length > 0)
    .map(([id, own]): [string, object[]] => [
      id,
      own.map(({ questionId, question, text, certainty, citations, by, at }) => ({
        id: questionId,
        question,
        answer: text,
        certainty,
        sources: citations.map(({ path, startLine, endLine, commit }) => ({ path, startLine, endLine, commit })),
        answered_by: by.name,
        timestamp: at,
      })),
    ])
  const signals = detections.map((each) => ({
    timestamp: each.at,
    phase: each.section,
    question_context: each.question,
    user_response: each.response,
    detected_signal: each.signal,
    confidence: each.confidence,
    mode_switch_offered: each.offered,
    user_accepted: each.accepted,
  }))
  const survey = { 'plan-id': plan.key, kind, answers: Object.fromEntries(bySection), cliff_signals: signals }
  return `${JSON.stringify(survey, null, 2)}\n`
}

function offerOutcome({ offered, accepted }: Detection): string {
  if (!offered) return 'not offered'
  if (accepted === undefined) return 'undecided'
  return accepted ? 'accepted' : 'declined'
}

function deferralState({ state, handed }: Deferred): string {
  if (handed) return `with ${handed.to.name}`
  return state === 'engineering' ? 'left to engineering mode' : state.replace('-', ' ')
}

function table(columns: string[], rows: string[][]): string {
  const cells = rows.map((row) => row.map(inline))
  return rows.length === 0 ? '' : writeTable(columns, cells)
}

function surveyState(plan: Plan, { kind, detections, deferred, declinedOffers }: Interview): string {
  const step = interviewStep(plan)
  const { section: phase, percent } = progressOf(plan)
  const status = isUnderWay(step) ? 'in-progress' : step.step
  const signals = detections.map((each) => [
    each.at,
    each.section,
    each.question,
    each.signal,
    each.confidence,
    offerOutcome(each),
  ])
  const putOff = deferred.map((each) => [each.section, each.question, each.at, deferralState(each)])
  return markdownFile(
    { 'plan-id': plan.key, type: 'survey-state', kind, status, phase, progress: percent, declinedOffers },
    'Survey state',
    [
      section(
        'Cliff Signals Detected',
        table(['Time', 'Section', 'Question', 'Signal', 'Confidence', 'Offer'], signals),
        'None',
      ),
      section('Deferred Questions', table(['Section', 'Question', 'Time', 'State'], putOff), 'None'),
    ],
  )
}

export function interviewFiles(plan: Plan): PlanFile[] {
  if (!plan.interview) return []
  const folder = `docs/plans/.interview/${plan.key}`
  return [
    { path: `${folder}/survey.json`, content: surveyJson(plan, plan.interview) },
    { path: `${folder}/survey-state.md`, content: surveyState(plan, plan.interview) },
  ]
}
