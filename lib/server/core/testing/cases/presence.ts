import { inWorkspace, type OperationCases } from '@/lib/server/core/testing/case'

export const operationCases: OperationCases = {
  checkAccess: ['viewer', inWorkspace()],
  reportPresence: ['viewer', inWorkspace({ key: '2027-01-04-001', tab: 'tab', turn: 0, here: true, field: null })],
}
