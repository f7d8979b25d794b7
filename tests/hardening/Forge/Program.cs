// Writes builds that no compiler would: `Forge FOLDER` leaves FOLDER/SHAPE/before and FOLDER/SHAPE/after.
//
// A shape is a public method of the classes below. It adds its types to a build, and returns the code of the test
// Through, which gets to the edited method by way of those types. The test Apart does not.
foreach (var shape in new[] { typeof(Depths), typeof(Sizes), typeof(Binaries) }
    .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)))
{
    foreach (var side in new[] { "before", "after" })
    {
        var build = new Build(Path.Combine(args[0], shape.Name, side), side == "after");
        build.Save(shape.CreateDelegate<Func<Build, Code>>()(build));
    }
}
