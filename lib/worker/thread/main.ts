import { randomUUID } from 'node:crypto'
import { parentPort } from 'node:worker_threads'
import { draftArtifact } from '@/lib/drafting/draft-artifact'
import { advise } from '@/lib/drafting/engineering/advise'
import { findFacts } from '@/lib/drafting/facts/find-facts'
import { groundSuggestions } from '@/lib/drafting/llm/ground-suggestions'
import { writePrompt } from '@/lib/drafting/llm/write-prompt'
import { auditImport } from '@/lib/grounding/audit/audit-import'
import { reviewOfSubject } from '@/lib/grounding/review/review-design'
import { findConventions, findCovering } from '@/lib/grounding/find-conventions'
import { runCheck } from '@/lib/grounding/run-check'
import { Refused } from '@/lib/engine/refusal'
import { missedFiles } from '@/lib/grounding/verify/missed-files'
import { GitError } from '@/lib/repo/git/git-error'
import { webSearch } from '@/lib/server/providers/web-search'
import { warmSnapshot } from './open-snapshots'
import type { CallMessage, CallName, Calls, Reply } from './protocol'

type Handlers = {
  [Name in CallName]: (
    input: Calls[Name]['input'],
    tell: (progress: Calls[Name]['progress']) => void,
  ) => Promise<Calls[Name]['output']>
}

const handlers: Handlers = {
  async open({ place }, tell) {
    return { fileCount: (await warmSnapshot(place, tell)).files.length }
  },
  audit: auditImport,
  async facts({ place }) {
    return findFacts(await warmSnapshot(place))
  },
  async writePrompt({ place, plan, purpose }) {
    return writePrompt(plan, purpose, (await warmSnapshot(place)).within(plan.folders))
  },
  async groundSuggestions({ place, plan, answer }) {
    return groundSuggestions(plan, answer, (await warmSnapshot(place)).within(plan.folders), randomUUID)
  },
  async advise({ place, plan }) {
    return advise(plan, (await warmSnapshot(place)).within(plan.folders))
  },
  async check({ place, check, web }, tell) {
    const snapshot = await warmSnapshot(place)
    const outcome = await runCheck(check, { snapshot, gitDir: place.gitDir, web: web && webSearch(web) }, tell)
    const { design } = check.subject
    if (!design) return outcome
    const conventions = await findConventions(snapshot, design.units)
    return { ...outcome, conventions: { ...conventions, covering: findCovering(snapshot, design.units) } }
  },
  async review({ place, subject }) {
    return reviewOfSubject(subject, await warmSnapshot(place))
  },
  async missed({ place, work }) {
    return missedFiles(work, await warmSnapshot(place))
  },
  async draft({ place, kind, plan, board }) {
    return draftArtifact(kind, plan, await warmSnapshot(place), randomUUID, board)
  },
}

async function answer<Name extends CallName>({ name, input }: CallMessage<Name>): Promise<void> {
  const send = (reply: Reply<Name>): void => parentPort?.postMessage(reply)
  try {
    send({ type: 'done', value: await handlers[name](input, (value) => send({ type: 'progress', value })) })
  } catch (error) {
    const git = error instanceof GitError ? { kind: error.kind, stderr: error.stderr } : null
    const refusal = error instanceof Refused ? error.refusal : null
    send({ type: 'failed', error: error instanceof Error ? error : new Error(String(error)), git, refusal })
  }
}

parentPort?.on('message', (message: CallMessage) => void answer(message))
