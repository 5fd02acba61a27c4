'use server'

import { call, type Action } from '@/app/_server/call'
import { importPlan } from '@/lib/server/operations/imports/import-plan'
import { startImport } from '@/lib/server/operations/imports/start-import'

export const startImportAction: Action<typeof startImport> = async (input) => call(startImport, input)
export const importPlanAction: Action<typeof importPlan> = async (input) => call(importPlan, input)
