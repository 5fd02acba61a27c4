import { getWorkspace } from '@/lib/server/operations/workspaces/get-workspace'

export const accountReads = { workspace: getWorkspace }
