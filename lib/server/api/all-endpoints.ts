import type { Endpoint } from './endpoint'
import { buildingEndpoints } from './endpoints/building'
import { commentEndpoints } from './endpoints/comments'
import { planEndpoints } from './endpoints/plans'
import { publishedFileEndpoints } from './endpoints/published-files'
import { repositoryEndpoints } from './endpoints/repositories'
import { searchEndpoints } from './endpoints/search'
import { submissionEndpoints } from './endpoints/submissions'
import { targetEndpoints } from './endpoints/targets'
import { taskEndpoints } from './endpoints/tasks'

export const ENDPOINTS: Endpoint[] = [
  ...repositoryEndpoints,
  ...planEndpoints,
  ...targetEndpoints,
  ...submissionEndpoints,
  ...taskEndpoints,
  ...buildingEndpoints,
  ...commentEndpoints,
  ...searchEndpoints,
  ...publishedFileEndpoints,
]
