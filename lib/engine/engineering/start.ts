import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'
import type { Switch } from '@/lib/engine/interview/interview'
import { bumpVersion } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'
import { record, type Turn } from '@/lib/engine/plan/turn'
import { sameJson } from '@/lib/engine/same-json'
import type { Engineering } from './engineering'
import { HAND_OFF_PARTS, mergeLines, type HandOffLines } from './hand-off'
import { writeHandOff } from './write-hand-off'

function noLines(): HandOffLines {
  return {
    preferences: [],
    constraints: [],
    confidentTopics: [],
    doubtfulTopics: [],
    deferredQuestions: [],
    guidance: [],
  }
}

function basisOf({ interview }: Plan, { handOff }: Engineering): string {
  const basis = [
    interview?.answers.map(({ questionId, text }) => [questionId, text]),
    interview?.deferred.map(({ questionId, state }) => [questionId, state]),
    [handOff.preferences, handOff.constraints, handOff.guidance].map((lines) => lines.map(({ text }) => text)),
  ]
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(basis))))
}

/** Whether the answers, or the lines of the hand-off that are weighed, have changed since the advice was asked for. */
export function isAdviceBehind(plan: Plan): boolean {
  return plan.engineering !== null && plan.engineering.basis !== basisOf(plan, plan.engineering)
}

/** Brings the hand-off up to date with the answers, keeping people's edits, and has the worker recommend. */
export function requestAdvice(turn: Turn, engineering: Engineering): void {
  const fresh = writeHandOff(turn.plan)
  for (const { part } of HAND_OFF_PARTS) {
    const merged = mergeLines(engineering.handOff[part], engineering.written[part], fresh[part])
    if (sameJson(merged, engineering.handOff[part])) continue
    engineering.handOff[part] = merged
    bumpVersion(turn.plan, `handOff.${part}`)
  }
  const jobId = turn.newId()
  Object.assign(engineering, { written: fresh, jobId, failure: null, basis: basisOf(turn.plan, engineering) })
  turn.jobs.push({ name: 'study-repository', purpose: 'advice', jobId })
}

/** Saves the hand-off and starts engineering mode. After an earlier switch, edits and decisions stay. */
export function startEngineering(turn: Turn, { at, by, section, trigger }: Switch): void {
  const engineering = (turn.plan.engineering ??= {
    startedBy: by,
    handOff: { at, section, trigger: null, ...noLines() },
    written: noLines(),
    jobId: null,
    failure: null,
    basis: '',
    advice: null,
    decisions: [],
    nextNumber: 1,
  })
  engineering.startedBy = by
  engineering.handOff = {
    ...engineering.handOff,
    at,
    section,
    trigger: trigger && { question: trigger.question, answer: trigger.response },
  }
  requestAdvice(turn, engineering)
  record(turn, 'engineering.started', 'saved the hand-off and started engineering mode', { section })
}
