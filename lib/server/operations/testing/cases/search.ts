import { inWorkspace, type OperationCases } from '@/lib/server/operations/testing/case'

export const operationCases: OperationCases = { searchPlans: ['viewer', inWorkspace({ search: 'exports' })] }
