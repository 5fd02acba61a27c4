import { readTextCheck } from '@/lib/server/operations/checks/read-text-check'
import { completePath } from '@/lib/server/operations/repositories/complete-path'
import { listBranches } from '@/lib/server/operations/repositories/list-branches'
import { listRepositories } from '@/lib/server/operations/repositories/list-repositories'
import { readFile } from '@/lib/server/operations/repositories/read-file'
import { readRepositorySettings } from '@/lib/server/operations/repositories/read-repository-settings'
import { suggestFolders } from '@/lib/server/operations/repositories/suggest-folders'

export const repositoryReads = {
  repositories: listRepositories,
  repositorySettings: readRepositorySettings,
  branches: listBranches,
  folders: suggestFolders,
  paths: completePath,
  file: readFile,
  textCheck: readTextCheck,
}
