-- Finder names a file in an Apple event, which winit does not pass on. This applet takes the event and starts the
-- editor with the file as its argument.
on open documents_chosen
	repeat with chosen in documents_chosen
		do shell script "open -n -b example.gridwright.Gridwright --args " & quoted form of POSIX path of chosen
	end repeat
end open

on run
	do shell script "open -b example.gridwright.Gridwright"
end run
