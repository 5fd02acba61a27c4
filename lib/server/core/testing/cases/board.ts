import { inWorkspace, type OperationCases } from '@/lib/server/core/testing/case'

export const operationCases: OperationCases = {
  readCharts: ['viewer', inWorkspace()],
  readInboxEmail: ['viewer', inWorkspace()],
  setInboxEmail: ['viewer', inWorkspace({ isOn: false })],
}
