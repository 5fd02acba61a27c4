export const nameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1)

/** The empty string for a file at the top. */
export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf('/')))

export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.')
  return dot > path.lastIndexOf('/') + 1 ? path.slice(dot + 1).toLowerCase() : ''
}

export function withoutExtension(path: string): string {
  const extension = extensionOf(path)
  return extension === '' ? path : path.slice(0, path.lastIndexOf('.'))
}

/** The name up to its first dot. */
export function baseOf(path: string): string {
  return nameOf(path).replace(/(?<=.)\..*/, '')
}

export function inFolder(folder: string, name: string): string {
  return folder ? `${folder}/${name}` : name
}

/** Whether a path is one of these folders or lies below one. With no folders, every path does. */
export function liesIn(folders: readonly string[] | undefined, path: string): boolean {
  return !folders?.length || folders.some((folder) => path === folder || path.startsWith(`${folder}/`))
}
