import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'
import { cacheFolder } from '@/lib/cli/files'
import { withLock } from '@/lib/cli/process-lock'
import type { Outcome } from './answer'

const KEPT_MS = 90 * 24 * 60 * 60_000

export interface Submitted {
  server: string
  id: string
  text: string
  paths: string[]
  title: string
  needsSignOff: boolean
  /** The board sent it back, so the next plan is its revision however much has changed. */
  isBeingMended: boolean
  /** The reviews and blocks that the agent has been told of. */
  told: string[]
}

/** What the hook knows of one session of an agent. */
export interface Session {
  /** The tries that were sent back for errors, since a plan last got through. */
  rounds: string[]
  /** Errors that were left to the person, and are not sent back again. */
  left: string[]
  submitted: Submitted | null
  /** The board's last word, on the plan with this hash. */
  answered: { plan: string; at: number; outcome: Outcome } | null
}

export interface Memory<Value> {
  value: Value
  update: (changes: Partial<Value>) => void
  /** Does the work once no other process is at work on that subject, with what they have remembered. */
  inTurn: <Result>(subject: string, work: () => Promise<Result>) => Promise<Result>
}

/** Not with node:crypto, which is slow to load. */
export function hashOf(...parts: string[]): string {
  return bytesToHex(sha256(utf8ToBytes(JSON.stringify(parts)))).slice(0, 32)
}

function forgetOld(folder: string): void {
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    const written = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Infinity
    if (Date.now() - written > KEPT_MS) rmSync(file, { force: true })
  }
}

function remembered<Value extends object>(key: string[], blank: Value): Memory<Value> {
  const folder = cacheFolder('hook')
  const file = join(folder, `${hashOf(...key)}.json`)
  const value = { ...blank }
  function load(): void {
    try {
      Object.assign(value, JSON.parse(readFileSync(file, 'utf8')))
    } catch {
      // It is missing or damaged, and starts blank.
    }
  }
  load()
  return {
    value,
    update(changes) {
      load()
      Object.assign(value, changes)
      mkdirSync(folder, { recursive: true })
      // The plugin's hook and the repository's may both be running.
      writeFileSync(`${file}.${process.pid}`, JSON.stringify(value), { mode: 0o600 })
      renameSync(`${file}.${process.pid}`, file)
      forgetOld(folder)
    },
    inTurn: (subject, work) =>
      withLock(`${file}.${subject}.lock`, () => {
        load()
        return work()
      }),
  }
}

export function sessionMemory(agent: string, session: string): Memory<Session> {
  return remembered<Session>(['session', agent, session], { rounds: [], left: [], submitted: null, answered: null })
}

interface Policy {
  alwaysSignsOff: boolean
  /** The patterns of each rule that asks for a named member's sign-off. */
  guarded: string[][]
}

/** What the board last said of a clone's repository, for when the board is away. */
export function policyMemory(server: string, root: string): Memory<Policy> {
  return remembered<Policy>(['policy', server, root], { alwaysSignsOff: false, guarded: [] })
}
