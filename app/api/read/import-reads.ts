import { findPlans } from '@/lib/server/operations/imports/find-plans'
import { readImport } from '@/lib/server/operations/imports/read-import'

export const importReads = { import: readImport, foundPlans: findPlans }
