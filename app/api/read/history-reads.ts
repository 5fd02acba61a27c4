import { compareRevisions, previewRestore } from '@/lib/server/operations/history/compare-revisions'
import { listRevisions } from '@/lib/server/operations/history/list-revisions'

export const historyReads = {
  revisions: listRevisions,
  difference: compareRevisions,
  restorePreview: previewRestore,
}
