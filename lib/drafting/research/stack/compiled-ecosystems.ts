import { parse as parseToml } from 'smol-toml'
import {
  dependenciesAt,
  dependenciesIn,
  firstGroup,
  listAt,
  pinnedAmong,
  pinnedInToml,
  stated,
  textAt,
  type Dependency,
  type Ecosystem,
} from './manifest'

const go: Ecosystem = {
  manifests: /^go\.mod$/,
  sources: /\.go$/,
  read(text) {
    const version = firstGroup(text, /^go (\S+)/m)
    return {
      platforms: [{ name: 'Go', version }],
      dependencies: dependenciesIn(text, /^(?:require |[ \t]+)([\w.-]+\/\S+) v(\S+)[ \t]*\r?$/gm),
      constraints: stated(version, (least) => `Builds with Go ${least} or later`),
    }
  },
  locks: {},
}

const rust: Ecosystem = {
  manifests: /^Cargo\.toml$/,
  sources: /\.rs$/,
  read(text) {
    const data = parseToml(text)
    const field = (key: string): string | null =>
      textAt(data, 'package', key) ?? textAt(data, 'workspace', 'package', key)
    return {
      platforms: [{ name: 'Rust', version: field('rust-version') }],
      dependencies: [
        ...dependenciesAt(data, 'dependencies'),
        ...dependenciesAt(data, 'workspace', 'dependencies'),
        ...dependenciesAt(data, 'dev-dependencies'),
      ],
      constraints: [
        ...stated(field('rust-version'), (least) => `Builds with Rust ${least} or later`),
        ...stated(field('edition'), (edition) => `Uses the ${edition} edition of Rust`),
      ],
    }
  },
  locks: { 'Cargo.lock': pinnedInToml },
}

function mavenDependencies(text: string, parents: string): Dependency[] {
  const tag = (block: string, name: string): string | null => block.split(`<${name}>`)[1]?.split('<')[0]?.trim() ?? null
  return [...text.matchAll(/<(dependency|parent)>([^]*?)<\/\1>/g)].map(([, , block = '']) => {
    const version = tag(block, 'version')
    const property = firstGroup(version ?? '', /^\$\{(.+)\}$/)
    return {
      name: `${tag(block, 'groupId') ?? ''}:${tag(block, 'artifactId') ?? ''}`,
      version: property ? tag(text + parents, property) : version,
    }
  })
}

function catalogDependencies(text: string): Dependency[] {
  const data = parseToml(text)
  return listAt(data, 'libraries').map((library) => {
    const [group, artifact, version] = (textAt(library) ?? textAt(library, 'module') ?? '').split(':')
    return {
      name: `${group || (textAt(library, 'group') ?? '')}:${artifact ?? textAt(library, 'name') ?? ''}`,
      version:
        version ?? textAt(library, 'version') ?? textAt(data, 'versions', textAt(library, 'version', 'ref') ?? ''),
    }
  })
}

const jvm: Ecosystem = {
  manifests: /^(?:pom\.xml|build\.gradle(?:\.kts)?|libs\.versions\.toml)$/,
  sources: /\.(?:java|kts?|scala|groovy)$/,
  read(text, name, inherited) {
    if (name.endsWith('.toml')) return { platforms: [], dependencies: catalogDependencies(text), constraints: [] }
    const java = firstGroup(
      text,
      /(?:<(?:java\.version|maven\.compiler\.(?:release|source)|release)>|JavaLanguageVersion\.of\(|jvmToolchain\(|sourceCompatibility\s*=?\s*(?:JavaVersion\.VERSION_|["'])?)(\d[\d._]*)/,
    )?.replace('_', '.')
    const kotlin =
      /kotlin\("(?:jvm|multiplatform|android)"\)|org\.jetbrains\.kotlin\.(?:jvm|android)|kotlin-maven-plugin/.test(text)
    const gradle = [
      ...dependenciesIn(text, /\bid[ (]+["']([\w.-]+)["']\)? +version +["']([^"'$]+)/g),
      ...dependenciesIn(text, /["']([\w.-]+:[\w.-]+)(?::(?:(\d[^"']*)|\$[^"']*))?["']/g),
    ]
    return {
      platforms: [
        ...(kotlin ? [{ name: 'Kotlin', version: firstGroup(text, /kotlin[^\n]*\bversion[ >]+["']?(\d[\d.]*)/) }] : []),
        { name: 'Java', version: java ?? null },
      ],
      dependencies: name === 'pom.xml' ? mavenDependencies(text, inherited) : gradle,
      constraints: [
        ...stated(java ?? null, (release) => `Targets Java ${release}`),
        ...stated(
          firstGroup(text, /minSdk(?:Version)?[ =(]+(\d+)/),
          (level) => `Runs on Android API ${level} or later`,
        ),
      ],
    }
  },
  locks: { 'gradle.lockfile': (text) => pinnedAmong(dependenciesIn(text, /^([\w.-]+:[\w.-]+):([^=]+)=/gm)) },
}

const dotnet: Ecosystem = {
  manifests: /\.(?:cs|fs|vb)proj$|^Directory\.(?:Packages|Build)\.props$/,
  sources: /\.(?:cs|fs|vb|razor|cshtml)$/,
  read(text, name) {
    const targets = firstGroup(text, /<TargetFrameworks?>([^<$]+)</)?.replaceAll(';', ', ') ?? null
    const language = { cs: 'C#', fs: 'F#', vb: 'Visual Basic' }[firstGroup(name, /\.(\w\w)proj$/) ?? '']
    return {
      platforms: [
        ...(language ? [{ name: language, version: firstGroup(text, /<LangVersion>([\d.]+)/) }] : []),
        { name: '.NET', version: firstGroup(targets ?? '', /net(\d+\.\d+)/) },
      ],
      dependencies: [
        ...(text.includes('Microsoft.NET.Sdk.Web') ? [{ name: 'Microsoft.AspNetCore', version: null }] : []),
        ...dependenciesIn(
          text,
          /<Package(?:Reference|Version) +Include="([^"]+)"(?:(?: +Version="|>\s*<Version>)([^"<$]+))?/g,
        ),
      ],
      constraints: stated(targets, (list) => `Targets ${list}`),
    }
  },
  locks: {
    'packages.lock.json': (text) => pinnedAmong(dependenciesIn(text, /"([\w.-]+)": \{[^{}]*"resolved": "([^"]+)"/g)),
  },
}

function nativeDependencies(text: string, name: string): Dependency[] {
  if (name.startsWith('conanfile')) return dependenciesIn(text, /(?:^|["'])([\w-]+)\/(\d[\w.]*)/gm)
  if (name !== 'vcpkg.json') {
    return dependenciesIn(
      text,
      /(?:find_package\(\s*|\bdependency\(')([\w-]+)(?:(?: +|', *version *: *')([\d>=][\d.>= ]*))?/gi,
    )
  }
  return listAt(JSON.parse(text), 'dependencies').map((each) => ({
    name: textAt(each) ?? textAt(each, 'name') ?? '',
    version: textAt(each, 'version>='),
  }))
}

const native: Ecosystem = {
  manifests: /^(?:CMakeLists\.txt|meson\.build|vcpkg\.json|conanfile\.(?:txt|py))$/,
  sources: /\.(?:c|cc|cpp|cxx|h|hpp)$/,
  read(text, name) {
    const cpp = firstGroup(text, /(?:CXX_STANDARD +|cxx_std_|cpp_std=(?:c|gnu)\+\+)(\d+)/)
    const c = firstGroup(text, /(?:C_STANDARD +|\bc_std_|\bc_std=(?:c|gnu))(\d+)/)
    const project = firstGroup(text, /\bproject\(([^)]*)/i) ?? ''
    return {
      platforms: [
        ...(cpp || /\bCXX\b|'cpp'/.test(project) ? [{ name: 'C++', version: cpp }] : []),
        ...(c || /\sC\b|'c'/.test(project) ? [{ name: 'C', version: c }] : []),
      ],
      dependencies: nativeDependencies(text, name),
      constraints: [
        ...stated(cpp, (standard) => `Compiles as C++${standard}`),
        ...stated(c, (standard) => `Compiles as C${standard}`),
        ...stated(
          firstGroup(text, /cmake_minimum_required\(VERSION (\d+(?:\.\d+)*)/i),
          (least) => `Builds with CMake ${least} or later`,
        ),
      ],
    }
  },
  locks: {},
}

export const COMPILED_ECOSYSTEMS = [go, rust, jvm, dotnet, native]
