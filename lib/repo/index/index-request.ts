export interface SnapshotRequest {
  /** A bare repository or a work tree. Nothing is written into it. */
  gitDir: string
  commit: string
  /** This repository's cache folder. Safe to delete, and to share between processes. */
  indexDir: string
  onProgress?: (progress: IndexProgress) => void
  signal?: AbortSignal
}

export interface IndexProgress {
  step: 'files' | 'history'
  done: number
  total: number
}
