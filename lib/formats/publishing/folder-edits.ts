import { PLANS_INDEX } from '@/lib/formats/plan-paths'
import { EMPTY_PLANS_INDEX } from '@/lib/formats/plans-index'
import type { FileEdit } from './file-edit'

const FIRST_FILES = {
  [PLANS_INDEX]: EMPTY_PLANS_INDEX,
  'docs/tasks/.gitkeep': '',
  'docs/learn/index.md': '# Learnings\n\n## Entries\n\n```yaml\nentries: []\n```\n',
}

/** Creates the folders and indexes that are missing. */
export const FOLDER_EDITS: FileEdit[] = Object.entries(FIRST_FILES).map(([path, content]) => ({
  path,
  edit: (existing) => ({ content: existing ?? content, warning: null }),
}))
