import type { Task, TaskList } from 'graphile-worker'
import { database, type Database } from '@/lib/server/database/client'
import type { Job, JobNamed } from '@/lib/server/jobs/enqueue'
import { auditImportJob } from './audit-import'
import { askModel } from './ask-model'
import { checkDrift } from './check-drift'
import { checkText } from './check-text'
import { deliverWebhook } from './deliver-webhook'
import { draftArtifactJob } from './draft-artifact'
import { publishPlan } from './publish-plan'
import { readBack } from './read-back'
import { runGate } from './run-gate'
import { searchWeb } from './search-web'
import { sendResetEmail } from './send-reset-email'
import { studyRepository } from './study-repository'
import { syncRepository } from './sync-repository'
import { testModel } from './test-model'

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
  'search-web': task<'search-web'>(searchWeb),
  'study-repository': task<'study-repository'>(studyRepository),
  'check-drift': task<'check-drift'>(checkDrift),
  'publish-plan': task<'publish-plan'>(publishPlan),
  'read-back': task<'read-back'>(readBack),
  'send-reset-email': task<'send-reset-email'>(sendResetEmail),
  'check-text': task<'check-text'>(checkText),
  'ask-model': task<'ask-model'>(askModel),
  'test-model': task<'test-model'>(testModel),
  'audit-import': task<'audit-import'>(auditImportJob),
  'deliver-webhook': task<'deliver-webhook'>(deliverWebhook),
} satisfies Record<Job['name'], Task>
