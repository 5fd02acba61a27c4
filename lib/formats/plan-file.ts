export interface PlanFile {
  /** From the top of the repository. */
  path: string
  content: string
}
