'use server'

import { call, type Action } from '@/app/_server/call'
import { chooseImportTag, importPlan, startImport } from '@/lib/server/imports/import-plan'

export const startImportAction: Action<typeof startImport> = async (input) => call(startImport, input)
export const chooseImportTagAction: Action<typeof chooseImportTag> = async (input) => call(chooseImportTag, input)
export const importPlanAction: Action<typeof importPlan> = async (input) => call(importPlan, input)
