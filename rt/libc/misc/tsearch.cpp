// The trees of <search.h>, kept balanced as AVL trees: no node's subtrees differ in height by more
// than one.
#include <search.h>
#include <stdlib.h>

#include <algorithm>
#include <new>
#include <utility>

#include "rt/base/export.h"

namespace bobbin::misc {
namespace {

struct Node {
  const void* key;  // first, because the program reads it through the node's address
  void* children[2] = {};
  int height = 1;
};

// A link is a `void*`, like the root that the program holds.
Node* node_at(const void* link) { return static_cast<Node*>(const_cast<void*>(link)); }
int height(const void* link) { return link ? node_at(link)->height : 0; }

void measure(Node* node) {
  node->height = 1 + std::max(height(node->children[0]), height(node->children[1]));
}

// Lifts the child on `side` into its parent's place.
void rotate(void*& link, int side) {
  Node* parent = node_at(link);
  Node* child = node_at(parent->children[side]);
  parent->children[side] = std::exchange(child->children[1 - side], parent);
  measure(parent);
  measure(child);
  link = child;
}

void rebalance(void*& link) {
  Node* node = node_at(link);
  const int lean = height(node->children[1]) - height(node->children[0]);
  if (lean >= -1 && lean <= 1) return measure(node);
  const int side = lean > 0 ? 1 : 0;
  const Node* child = node_at(node->children[side]);
  if (height(child->children[1 - side]) > height(child->children[side])) {
    rotate(node->children[side], 1 - side);
  }
  rotate(link, side);
}

void* insert(void*& link, const void* key, __compar_fn_t compare) {
  if (!link) {
    void* block = malloc(sizeof(Node));
    return link = block ? new (block) Node{key} : nullptr;
  }
  const int order = compare(key, node_at(link)->key);
  if (order == 0) return link;
  void* found = insert(node_at(link)->children[order > 0 ? 1 : 0], key, compare);
  rebalance(link);
  return found;
}

Node* unlink_first(void*& link) {
  Node* node = node_at(link);
  if (!node->children[0]) return node_at(std::exchange(link, node->children[1]));
  Node* first = unlink_first(node->children[0]);
  rebalance(link);
  return first;
}

// Returns the parent of the node that it removed, or null.
void* erase(void*& link, void* parent, const void* key, __compar_fn_t compare) {
  Node* node = node_at(link);
  if (!node) return nullptr;
  if (const int order = compare(key, node->key); order != 0) {
    parent = erase(node->children[order > 0 ? 1 : 0], node, key, compare);
  } else {
    link = node->children[0];
    if (node->children[1]) {
      Node* successor = unlink_first(node->children[1]);
      std::ranges::copy(node->children, successor->children);
      link = successor;
    }
    free(node);
  }
  if (link) rebalance(link);
  return parent;
}

void walk(const void* link, int depth, auto visit) {
  const Node* node = node_at(link);
  if (!node) return;
  if (node->height == 1) return visit(node, leaf, depth);
  visit(node, preorder, depth);
  walk(node->children[0], depth + 1, visit);
  visit(node, postorder, depth);
  walk(node->children[1], depth + 1, visit);
  visit(node, endorder, depth);
}

}  // namespace

BOBBIN_EXPORT void* tsearch(const void* key, void** root, __compar_fn_t compare) {
  return root ? insert(*root, key, compare) : nullptr;
}

BOBBIN_EXPORT void* tfind(const void* key, void* const* root, __compar_fn_t compare) {
  Node* node = root ? node_at(*root) : nullptr;
  while (node) {
    const int order = compare(key, node->key);
    if (order == 0) break;
    node = node_at(node->children[order > 0 ? 1 : 0]);
  }
  return node;
}

// For the root, which has no parent, POSIX asks only for some pointer that is not null.
BOBBIN_EXPORT void* tdelete(const void* key, void** root, __compar_fn_t compare) {
  return root ? erase(*root, static_cast<void*>(root), key, compare) : nullptr;
}

BOBBIN_EXPORT void twalk(const void* root, __action_fn_t action) {
  if (action) walk(root, 0, action);
}

BOBBIN_EXPORT void twalk_r(const void* root, void (*action)(const void*, VISIT, void*),
                           void* context) {
  walk(root, 0, [=](const Node* node, VISIT visit, int) { action(node, visit, context); });
}

BOBBIN_EXPORT void tdestroy(void* root, __free_fn_t free_key) {
  Node* node = node_at(root);
  if (!node) return;
  for (void* child : node->children) tdestroy(child, free_key);
  free_key(const_cast<void*>(node->key));
  free(node);
}

}  // namespace bobbin::misc
