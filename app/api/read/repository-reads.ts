import { listRepositories } from '@/lib/server/operations/repositories/list-repositories'

export const repositoryReads = { repositories: listRepositories }
