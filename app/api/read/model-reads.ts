import { readModelRequest } from '@/lib/server/operations/model/read-model-request'
import { readProviders } from '@/lib/server/operations/model/read-providers'

export const modelReads = {
  providers: readProviders,
  modelRequest: readModelRequest,
}
