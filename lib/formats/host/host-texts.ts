import { ticketName } from '@/lib/engine/hosts/ticket'
import type { Plan } from '@/lib/engine/plan/plan'
import { countOf, listOf, shortened } from '@/lib/text/wording'
import { inertCode, inertText, inertTitle } from './inert-text'
import type { JudgedPlan, JudgedTask, Judgement } from './judgement'

/** GitHub takes 65,536 characters. With these, the longest text stays well below. */
const MOST = { rows: 40, rowCharacters: 200, paragraphCharacters: 2000, plans: 3 }

type UrlOf = (plan: Plan) => string

const line = (text: string): string => inertText(shortened(text, MOST.rowCharacters))
const path = (text: string): string => inertCode(shortened(text, MOST.rowCharacters))
const link = (words: string, url: string): string =>
  `[${words}](<${new URL(url).href.replace(/[\\`]/g, encodeURIComponent)}>)`

function list(rows: string[], noun: string): string {
  const more = rows.length > MOST.rows ? [`and ${countOf(rows.length - MOST.rows, `more ${noun}`)}`] : []
  return [...rows.slice(0, MOST.rows), ...more].map((row) => `- ${row}`).join('\n')
}

function section(heading: string, body: string): string[] {
  return body === '' ? [] : [`### ${heading}`, body]
}

function paragraphs(text: string): string {
  return shortened(text, MOST.paragraphCharacters).split(/\n+/).map(inertText).filter(Boolean).join('\n\n')
}

/** It names no task, since a pull request that does claims that task's work. */
export function draftText(plan: Plan, urlOf: UrlOf): { title: string; body: string } {
  const { key, ticket, scope, design } = plan
  const units = (design?.units ?? []).map(({ name, files }) => {
    const paths = listOf(files.map((file) => path(file.path)))
    return paths === '' ? line(name) : `${line(name)}: ${paths}`
  })
  const criteria = (design?.units.flatMap((unit) => unit.criteria) ?? scope?.successCriteria ?? []).map(({ text }) =>
    line(text),
  )
  const asked = ticket ? ` It was asked for in ${link(ticketName(ticket.url), ticket.url)}.` : ''
  const body = [
    `This carries out the plan ${link(key, urlOf(plan))}.${asked}`,
    ...section('Problem', paragraphs(scope?.problem ?? '')),
    ...section('Approach', paragraphs(design?.approach ?? '')),
    ...section('What changes', list(units, 'unit')),
    ...section('Done when', list(criteria.filter(Boolean), 'item')),
  ]
  return { title: `${inertTitle(shortened(plan.title, 160))} (${key})`, body: body.join('\n\n') }
}

export function ticketComment(plan: Plan, urlOf: UrlOf): string {
  return `This is being planned in Groundplan, as ${link(plan.key, urlOf(plan))}.`
}

function approvalText({ plan, isApproved }: JudgedPlan, isBrief: boolean): string {
  const { signOff, otherSignOffs = [], signOffDue } = plan.reviewing
  if (plan.status !== 'open' && plan.status !== 'done') return `It is ${plan.status}.`
  if (!isApproved) return signOffDue ? 'It waits for its sign-off.' : 'It is not approved yet.'
  const check =
    plan.gates.deliver.status === 'overridden'
      ? 'A teammate let it override the Final check against the code'
      : 'It passed the Final check against the code'
  if (signOff?.isVoid !== false) return `${check}, and needed no sign-off.`
  const signers = [...otherSignOffs, signOff].map(({ by }) => line(by.name))
  return `${check}, and ${isBrief ? 'the team' : listOf(signers)} signed it off.`
}

function taskText(
  { task, isBacked, isWhole, untouched, isFalseTick, isUndone }: JudgedTask,
  mergeCounts: boolean,
): string {
  const name = `**${line(task.label)}** ${line(task.title)}`
  if (isUndone) return `${name}: reverted here.`
  if (isFalseTick) return `${name}: ticked, but no commit changes its files.`
  if (!isBacked) return `${name}: ${isWhole ? 'merged already' : 'not in this pull request'}.`
  if (!isWhole) return `${name}: partly here. Untouched: ${listOf(untouched.map(path), 3)}.`
  return `${name}: all here.${mergeCounts && task.status !== 'completed' ? ' Merging completes it.' : ''}`
}

function planText(judged: JudgedPlan, urlOf: UrlOf, isBrief: boolean): string[] {
  const { plan, tasks, mergeCounts } = judged
  const opening = `Plan ${link(plan.key, urlOf(plan))}${isBrief ? '' : `, “${line(plan.title)}”`}. ${approvalText(judged, isBrief)}`
  const isHere = ({ isBacked, isFalseTick, isUndone }: JudgedTask): number =>
    Number(isBacked || isFalseTick || isUndone)
  const rows = tasks.toSorted((a, b) => isHere(b) - isHere(a)).map((task) => taskText(task, mergeCounts))
  if (isBrief) return [opening]
  return [
    opening,
    plan.tasks.length === 0 ? 'The plan has no tasks, so merging will not finish it.' : list(rows, 'task'),
  ]
}

const HEADINGS = { passed: 'matches its plan', failed: 'does not match its plan', pending: 'waits' }
const MEND = 'Take each file out of this pull request, or accept it into the plan on the plan’s page.'

/** Anyone can open a pull request from a fork and guess a plan's id, so a brief comment has none of the plan's words. */
export function verdictComment({ verdict, plans, outside }: Judgement, urlOf: UrlOf, isFromFork: boolean): string {
  const strays = outside.map((file) => path(file.path))
  return [
    `### Groundplan: this pull request ${HEADINGS[verdict.result]}`,
    verdict.summary,
    ...plans.slice(0, MOST.rows).flatMap((each) => planText(each, urlOf, isFromFork || plans.length > MOST.plans)),
    ...section('Outside the plan', strays.length > 0 ? `${list(strays, 'file')}\n\n${MEND}` : ''),
  ].join('\n\n')
}

export const NO_PLAN_COMMENT = '### Groundplan\n\nThis pull request no longer names a plan.'
