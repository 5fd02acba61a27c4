import type { ReadOutput } from '@/app/api/read/reads'
import { paths } from '@/lib/client/paths'

export type Repository = ReadOutput<'repositories'>[number]

export function connectPath(workspace: string): string {
  return `${paths.settings(workspace, 'repositories')}/connect`
}

export function repositoryPath(workspace: string, repositoryId: string): string {
  return `${paths.settings(workspace, 'repositories')}/${repositoryId}`
}
