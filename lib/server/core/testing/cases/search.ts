import { inWorkspace, type OperationCases } from '@/lib/server/core/testing/case'

export const operationCases: OperationCases = { searchPlans: ['viewer', inWorkspace({ search: 'exports' })] }
