import { originOf, readBoardAddress, type BoardAddress } from '@/lib/cli/board-address'
import type { AuditFinding, ImportedPlan } from '@/lib/engine/import/imported-plan'
import { refuse } from '@/lib/engine/refusal'
import type { HookAgent } from '@/lib/formats/agent-settings'
import { countOf } from '@/lib/text/wording'
import { failure, type Outcome } from './answer'
import type { Board, BoardOptions } from './board'
import { checkPlan } from './check-plan'
import type { HookEvent } from './event'
import { sessionMemory, type Memory, type Session } from './memory'
import type { Place } from './place'

const MOST_ROUNDS = 3
const MOST_ERRORS = 25
const MOST_WARNINGS = 10

export interface HookOptions extends BoardOptions {
  /** The value of GROUNDPLAN_BOARD. */
  board?: string
  /** The board that the repository asks for. No token is sent to it on that word alone. */
  server?: string
}

function findingLines(findings: AuditFinding[], most: number): string[] {
  const lines = findings.slice(0, most).map(({ line, message, suggestions }) => {
    return `- Line ${line}: ${message}${suggestions.length > 0 ? ` Did you mean ${suggestions.join(' or ')}?` : ''}`
  })
  return findings.length > most ? [...lines, `- And ${findings.length - most} more.`] : lines
}

const keyOf = ({ code, path, message }: AuditFinding): string => `${code} ${path ?? message}`

/** Sends a plan with errors back, or says what the person should know of it. */
function afterCheck({ findings }: ImportedPlan, session: Memory<Session>, attempt: string): Outcome {
  const errors = findings.filter(({ severity }) => severity === 'error')
  // Plan modes have no place for a task's criterion, so every plan would get that warning for every step.
  const warnings = findings.filter(({ severity, code }) => severity === 'warning' && code !== 'no-criterion')
  const warned = warnings.length > 0 ? ['Warnings:', ...findingLines(warnings, MOST_WARNINGS)] : []
  const { left } = session.value
  const rounds = session.value.rounds.filter((other) => other !== attempt)
  const found = countOf(errors.length, 'error')

  if (rounds.length < MOST_ROUNDS && errors.some((error) => !left.includes(keyOf(error)))) {
    session.update({ rounds: [...rounds, attempt] })
    const opening = `Groundplan checked the plan against the work tree and found ${found} (round ${rounds.length + 1} of ${MOST_ROUNDS}). Mend the plan, then present all of it again. Where a file is meant to be new, say that the step creates it.`
    return { sendBack: [opening, ...findingLines(errors, MOST_ERRORS), ...warned].join('\n') }
  }
  if (rounds.length > 0) session.update({ rounds: [], left: [...left, ...errors.map(keyOf)] })
  // The board may still hold the plan for its sign-off, so this must not say that it is let through.
  const opening =
    errors.length > 0
      ? `Groundplan still finds ${found} after ${MOST_ROUNDS} rounds, and no longer asks the agent to correct ${errors.length === 1 ? 'it' : 'them'}.`
      : 'Groundplan found no errors in the plan.'
  const lines = [...findingLines(errors, MOST_ERRORS), ...warned]
  return lines.length > 0 ? { forPerson: [opening, ...lines].join('\n') } : {}
}

function withNote(note: string | undefined, outcome: Outcome): Outcome {
  return { ...outcome, forPerson: [outcome.forPerson, note].filter(Boolean).join('\n') || undefined }
}

/** The person's own board, unless the repository names another. */
function addressOf({ board, server }: HookOptions): BoardAddress | null {
  const address = readBoardAddress(board)
  if (server === undefined || originOf(server) === address?.origin) return address
  const state = address ? `is for ${address.origin}` : 'is not set'
  const advice =
    'If that is your team’s board, make a token there under Settings → Tokens, which gives the line to set.'
  refuse(
    'unauthenticated',
    `This repository asks for the board at ${originOf(server)}, and GROUNDPLAN_BOARD ${state}. ${advice}`,
  )
}

export interface Presented {
  agent: HookAgent
  event: HookEvent
  place: Place
  /** The plan, or why it could not be read. */
  text: string | Error
  at: number
}

export async function decide({ agent, event, place, text, at }: Presented, options: HookOptions): Promise<Outcome> {
  const session = sessionMemory(agent, event.session ?? place.cwd)
  let board: Board | undefined
  async function openBoard(): Promise<Board | undefined> {
    const address = addressOf(options)
    // Without a server, none of the board's code is run.
    return (board ??= address ? new (await import('./board')).Board(address, options, session, place) : undefined)
  }
  let checked: Outcome = {}
  let plan: ImportedPlan | undefined
  try {
    if (typeof text !== 'string') throw text
    plan = await checkPlan(text, place)
    checked = afterCheck(plan, session, event.toolUse ?? `${process.pid} ${process.hrtime.bigint()}`)
    if ('sendBack' in checked) return checked
    return withNote(checked.forPerson, (await (await openBoard())?.review(text, plan, at)) ?? {})
  } catch (error) {
    const isHeld = await (await openBoard().catch(() => undefined))?.isSignOffRequired(plan)
    return withNote(checked.forPerson, failure(error, isHeld ?? false))
  }
}
