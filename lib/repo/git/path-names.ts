import { isUtf8 } from 'node:buffer'

const percentEscaped = (byte: string): string => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`

/**
 * Decodes git's NUL-separated output. A file or folder name that is not UTF-8 has its high bytes written as `%E9`:
 * replacement characters would give several files one name.
 */
export function decodeNames(output: Buffer): string {
  if (isUtf8(output)) return output.toString()
  return output.toString('latin1').replace(/[^\0/]+/g, (name) => {
    if (!/[\x80-\xff]/.test(name)) return name
    const bytes = Buffer.from(name, 'latin1')
    return isUtf8(bytes) ? bytes.toString() : name.replace(/[\x80-\xff]/g, percentEscaped)
  })
}

/** Whether git can be asked for this path by its name, on a line of input. */
export function isPlainName(path: string): boolean {
  return !/[\r\n]|%[89A-F][\dA-F]/.test(path)
}
