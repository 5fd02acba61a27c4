import type { Task, TaskList } from 'graphile-worker'
import { confirmAccount } from '@/lib/server/accounts/confirmation'
import { database, type Database } from '@/lib/server/core/database/client'
import type { Job, JobNamed } from '@/lib/server/core/jobs'
import { checkAbsences } from '@/lib/server/tasks/absences'
import { auditImportJob } from './audit-import'
import { askModel } from './ask-model'
import { checkDrift } from './check-drift'
import { checkText } from './check-text'
import { deliverWebhook } from './deliver-webhook'
import { draftArtifactJob } from './draft-artifact'
import { emailInboxItems } from './email-inbox-items'
import { publishPlan } from './publish-plan'
import { syncHost } from './sync-host'
import { syncPlans } from './sync-plans'
import { reviewDesignJob } from './review-design'
import { runGate } from './run-gate'
import { searchWeb } from './search-web'
import { sendResetEmail } from './send-reset-email'
import { studyRepository } from './study-repository'
import { syncRepository } from './sync-repository'
import { testModel } from './test-model'

function task(run: (db: Database, job: never, signal: AbortSignal) => Promise<void>): Task {
  // Only `enqueue` writes payloads, each under its own name.
  return (payload, helpers) => run(database(), payload as never, helpers.abortSignal)
}

export const taskList: TaskList = {
  'run-gate': task(runGate),
  'review-design': task(reviewDesignJob),
  'draft-artifact': task(draftArtifactJob),
  'sync-repository': task(syncRepository),
  'sync-host': task(syncHost),
  'search-web': task(searchWeb),
  'study-repository': task(studyRepository),
  'check-absences': task((db, { leaverId }: JobNamed<'check-absences'>) => checkAbsences(db, leaverId)),
  'check-drift': task(checkDrift),
  'publish-plan': task(publishPlan),
  'read-back': task(syncPlans),
  'send-reset-email': task(sendResetEmail),
  'email-inbox-items': task(emailInboxItems),
  'confirm-account': task(confirmAccount),
  'check-text': task(checkText),
  'ask-model': task(askModel),
  'test-model': task(testModel),
  'audit-import': task(auditImportJob),
  'deliver-webhook': task(deliverWebhook),
} satisfies Record<Job['name'], Task>
