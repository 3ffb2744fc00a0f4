// Puts the page together from its tasks.
import { reader } from "./reader.js";
import { start } from "./shell.js";

const TASKS = [reader];

start(TASKS);
