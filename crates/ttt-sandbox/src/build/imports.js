// For each file that is named, prints its index and the path of each module that it imports.

const { readFileSync } = require("fs");
// This is the parser that Node carries within it.
const { tokenizer } = require("internal/deps/acorn/acorn/dist/acorn");

process.argv.slice(1).forEach((file, index) => {
  // This file says whether a script is a module.
  console.log(index, "package.json");
  try {
    let lastWord;
    for (const token of tokenizer(readFileSync(file, "utf8"), { ecmaVersion: "latest" })) {
      const isImport = ["require", "import", "from"].includes(lastWord);
      if (isImport && token.type.label === "string") console.log(index, token.value);
      if (token.type.label !== "(") lastWord = token.value;
    }
  } catch {
    // The error is reported when the file is run.
  }
});
