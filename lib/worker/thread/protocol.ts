import type { Answer } from '@/lib/drafting/llm/answers'
import type { Board } from '@/lib/drafting/scope/board'
import type { Advice } from '@/lib/engine/engineering/engineering'
import type { Fact } from '@/lib/engine/engineering/facts'
import type { Findings } from '@/lib/engine/gates/evidence'
import type { DesignReview } from '@/lib/engine/gates/review'
import type { Subject } from '@/lib/engine/gates/subject'
import type { Prompt, Purpose } from '@/lib/engine/llm/request'
import type { Suggestion } from '@/lib/engine/llm/suggestion'
import type { ArtifactKind } from '@/lib/engine/plan/phases'
import type { Draft, Plan } from '@/lib/engine/plan/plan'
import type { Refusal } from '@/lib/engine/refusal'
import type { Conventions } from '@/lib/engine/tasks/conventions'
import type { MissedFile } from '@/lib/engine/tasks/commits'
import type { auditImport, ImportRequest } from '@/lib/grounding/audit/audit-import'
import type { Check, Outcome } from '@/lib/grounding/check'
import type { RealWork } from '@/lib/grounding/verify/missed-files'
import type { GitFailure } from '@/lib/repo/git/git-error'
import type { IndexProgress, SnapshotRequest } from '@/lib/repo/index/index-request'
import type { WebProvider } from '@/lib/server/providers/web-search'

export type SnapshotPlace = Pick<SnapshotRequest, 'gitDir' | 'indexDir' | 'commit'>

/** What a thread can be asked, what it says on the way, and what it answers. */
export interface Calls {
  open: { input: { place: SnapshotPlace }; progress: IndexProgress; output: { fileCount: number } }
  audit: { input: ImportRequest; progress: never; output: Awaited<ReturnType<typeof auditImport>> }
  facts: { input: { place: SnapshotPlace }; progress: never; output: Fact[] }
  advise: { input: { place: SnapshotPlace; plan: Plan }; progress: never; output: Advice }
  check: {
    input: { place: SnapshotPlace; check: Check; web: WebProvider | null }
    progress: Findings
    output: Outcome & { conventions?: Conventions }
  }
  review: { input: { place: SnapshotPlace; subject: Subject }; progress: never; output: DesignReview | null }
  missed: { input: { place: SnapshotPlace; work: RealWork }; progress: never; output: MissedFile[] }
  writePrompt: { input: { place: SnapshotPlace; plan: Plan; purpose: Purpose }; progress: never; output: Prompt }
  groundSuggestions: {
    input: { place: SnapshotPlace; plan: Plan; answer: Answer }
    progress: never
    output: Suggestion[]
  }
  draft: {
    input: { place: SnapshotPlace; kind: ArtifactKind; plan: Plan; board?: Board }
    progress: never
    output: Draft
  }
}

export type CallName = keyof Calls

export interface CallMessage<Name extends CallName = CallName> {
  name: Name
  input: Calls[Name]['input']
}

export type Reply<Name extends CallName = CallName> =
  | { type: 'progress'; value: Calls[Name]['progress'] }
  | { type: 'done'; value: Calls[Name]['output'] }
  /** An error loses its class on the way, so a git failure or a refusal is named. */
  | { type: 'failed'; error: Error; git: { kind: GitFailure; stderr: string } | null; refusal: Refusal | null }
