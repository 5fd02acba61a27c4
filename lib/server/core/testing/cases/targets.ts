import { onPlan, onRepository, type OperationCases } from '@/lib/server/core/testing/case'

export const operationCases: OperationCases = {
  completeBranch: ['viewer', onRepository({ typed: '' })],
  completeFolder: ['viewer', onRepository({ typed: '' })],
  readBranchHead: ['viewer', onRepository()],
  checkTarget: ['viewer', onRepository({ targetBranch: 'next' })],
  setPlanTarget: ['member', onPlan({ targetBranch: 'next' })],
}
