export const paths = {
  board: (workspace: string): string => `/w/${workspace}`,
  newPlan: (workspace: string): string => `/w/${workspace}/new`,
  check: (workspace: string): string => `/w/${workspace}/check`,
  import: (workspace: string): string => `/w/${workspace}/import`,
  inbox: (workspace: string): string => `/w/${workspace}/inbox`,
  myTasks: (workspace: string): string => `/w/${workspace}/tasks`,
  task: (workspace: string, key: string, label: string): string =>
    `/w/${workspace}/plans/${key}/tasks?task=${encodeURIComponent(label)}`,
  charts: (workspace: string): string => `/w/${workspace}/charts`,
  audit: (workspace: string): string => `/w/${workspace}/audit`,
  settings: (
    workspace: string,
    page: 'account' | 'workspace' | 'members' | 'repositories' | 'providers' | 'tokens' | 'webhooks',
  ): string => `/w/${workspace}/settings/${page}`,
  connectRepository: (workspace: string): string => `/w/${workspace}/settings/repositories/connect`,
  repository: (workspace: string, id: string): string => `/w/${workspace}/settings/repositories/${id}`,
  plan: (workspace: string, key: string, view?: string): string =>
    `/w/${workspace}/plans/${key}${view ? `/${view}` : ''}`,
  file: (
    workspace: string,
    repositoryId: string,
    at: { commit: string; path: string; lines?: [number, number]; branch?: string },
  ): string => {
    const query = new URLSearchParams({ commit: at.commit, path: at.path })
    if (at.branch) query.set('branch', at.branch)
    if (at.lines) query.set('lines', at.lines.join('-'))
    return `/w/${workspace}/repositories/${repositoryId}/file?${query.toString()}`
  },
}
