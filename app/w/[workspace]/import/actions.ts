'use server'

import { call } from '@/app/_server/call'
import type { Result } from '@/lib/engine/refusal'
import { importPlan } from '@/lib/server/operations/imports/import-plan'
import { startImport } from '@/lib/server/operations/imports/start-import'

export async function startImportAction(input: {
  repositoryId: string
  name: string | null
  text: string | null
}): Promise<Result<{ id: string }>> {
  return call(startImport, input)
}

export async function importPlanAction(input: {
  workspace: string
  importId: string
}): Promise<Result<{ key: string }>> {
  return call(importPlan, input)
}
