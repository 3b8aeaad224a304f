import { group, groupBy, type Groups } from './groups.js';
import type { PoolTables } from './string-pool.js';

/** Sorting this few keys at every visit is quicker, and smaller, than a node for them. */
const MOST_UNSPLIT = 128;
/** A key that ends at a node goes to branch 0, and any other to its next byte plus one. */
const BRANCHES = 257;

/** Keys that share their first `depth` bytes. */
interface TrieNode {
  keys: Uint32Array;
  depth: number;
  branches?: Groups;
  children?: Map<number, TrieNode>;
}

/**
 * Lists a pool's keys by prefix. It is a radix sort done on demand: a node is split when a search first passes
 * through it, so nothing is stored in an index, and nothing is built when one is opened.
 */
export class KeyTrie {
  private readonly root: TrieNode;

  constructor(private readonly pool: PoolTables) {
    this.root = { keys: new Uint32Array(pool.tags.length).map((_, key) => key), depth: 0 };
  }

  /** In the order of their UTF-8 bytes, so a key comes before those that extend it. */
  startingWith(prefix: string): Generator<number> {
    return this.visit(this.root, new TextEncoder().encode(prefix));
  }

  private *visit(node: TrieNode, prefix: Uint8Array): Generator<number> {
    const { keys, depth } = node;
    if (keys.length <= MOST_UNSPLIT) {
      const matches = (key: number) => prefix.every((byte, at) => this.branchOf(key, at) === byte + 1);
      yield* keys.filter(matches).sort((one, other) => this.compare(one, other, depth));
    } else if (depth < prefix.length) {
      yield* this.visit(this.child(node, prefix[depth] + 1), prefix);
    } else {
      for (let branch = 0; branch < BRANCHES; branch++) yield* this.visit(this.child(node, branch), prefix);
    }
  }

  private child(node: TrieNode, branch: number): TrieNode {
    const branches = (node.branches ??= this.split(node));
    const child = node.children?.get(branch) ?? { keys: group(branches, branch), depth: node.depth + 1 };
    if (child.keys.length > MOST_UNSPLIT) (node.children ??= new Map()).set(branch, child);
    return child;
  }

  /** Reorders the keys in place, so that all nodes are views on one array. */
  private split({ keys, depth }: TrieNode): Groups {
    const branches = new Uint32Array(keys.length);
    for (let at = 0; at < keys.length; at++) branches[at] = this.branchOf(keys[at], depth);
    const { starts, items } = groupBy(branches, BRANCHES, keys);
    keys.set(items);
    return { starts, items: keys };
  }

  private branchOf(key: number, depth: number): number {
    const { bytes, starts } = this.pool;
    const at = starts[key] + depth;
    return at < starts[key + 1] ? bytes[at] + 1 : 0;
  }

  private compare(one: number, other: number, depth: number): number {
    while (this.branchOf(one, depth) !== 0 && this.branchOf(one, depth) === this.branchOf(other, depth))
      depth++;
    return this.branchOf(one, depth) - this.branchOf(other, depth);
  }
}
