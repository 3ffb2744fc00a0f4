// Puts the page together from its tasks.
import { contractReview } from "./contracts.js";
import { intake } from "./intake.js";
import { reader } from "./reader.js";
import { start } from "./shell.js";

const TASKS = [reader, contractReview, intake];

start(TASKS);
