import type { CommandCases, OperationCases } from './case'

const features = Object.values(
  import.meta.glob<{ operationCases?: OperationCases; commandCases?: CommandCases }>('./cases/*.ts', { eager: true }),
)

export const OPERATION_CASES: OperationCases = Object.assign({}, ...features.map((each) => each.operationCases))
export const COMMAND_CASES: CommandCases = Object.assign({}, ...features.map((each) => each.commandCases))
