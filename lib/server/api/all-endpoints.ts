import type { Endpoint } from './endpoint'
import { commentEndpoints } from './endpoints/comments'
import { planEndpoints } from './endpoints/plans'
import { publishedFileEndpoints } from './endpoints/published-files'
import { repositoryEndpoints } from './endpoints/repositories'
import { taskEndpoints } from './endpoints/tasks'

export const ENDPOINTS: Endpoint[] = [
  ...repositoryEndpoints,
  ...planEndpoints,
  ...taskEndpoints,
  ...commentEndpoints,
  ...publishedFileEndpoints,
]
