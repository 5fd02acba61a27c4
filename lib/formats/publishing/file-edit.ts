/** A change to a file that the plan does not own, such as an index. Every publish makes it anew, so twice must equal once. */
export interface FileEdit {
  path: string
  /** `existing` is null where there is no such file. A null `content` removes it. */
  edit: (existing: string | null) => { content: string | null; warning: string | null }
}
