import type { Task, TaskList } from 'graphile-worker'
import { database, type Database } from '@/lib/server/database/client'
import type { Job, JobNamed } from '@/lib/server/jobs/enqueue'
import { checkDrift } from './check-drift'
import { checkText } from './check-text'
import { draftArtifactJob } from './draft-artifact'
import { runGate } from './run-gate'
import { syncRepository } from './sync-repository'

function task<Name extends Job['name']>(
  run: (db: Database, job: JobNamed<Name>, signal: AbortSignal) => Promise<void>,
): Task {
  // Only `enqueue` writes payloads, each under its own name.
  return (payload, helpers) => run(database(), payload as JobNamed<Name>, helpers.abortSignal)
}

export const taskList: TaskList = {
  'run-gate': task<'run-gate'>(runGate),
  'draft-artifact': task<'draft-artifact'>(draftArtifactJob),
  'sync-repository': task<'sync-repository'>(syncRepository),
  'check-drift': task<'check-drift'>(checkDrift),
  'check-text': task<'check-text'>(checkText),
} satisfies Record<Job['name'], Task>
